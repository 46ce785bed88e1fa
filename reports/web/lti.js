// Takes the chosen assignment back to the LMS. Without scripts, the form's button does.
"use strict";

document.getElementById("to-lms").submit();

model: metrics
title:
  en: A spam filter
  pl: Filtr antyspamowy
  ru: Спам-фильтр
actual: [spam, ham, spam, ham, ham, spam, ham, spam, ham, ham, spam, ham]
predicted: [spam, ham, spam, spam, ham, spam, ham, spam, ham, spam, ham, ham]
positive: spam

model: id3
title:
  en: Choosing the root
  pl: Wybór korzenia
  ru: Выбор корня
columns: [Rain, Distance, Travel]
rows:
  - [dry, near, bike]
  - [dry, near, bike]
  - [dry, far, bike]
  - [dry, far, bus]
  - [wet, near, bus]
  - [wet, far, bus]
  - [dry, far, bike]
depth: 1

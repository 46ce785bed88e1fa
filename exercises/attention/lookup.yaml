model: attention
title:
  en: Two queries and two keys
  pl: Dwa zapytania i dwa klucze
  ru: Два запроса и два ключа
Q: [[1, 2, 1, 1], [2, 1, 2, 0]]
K: [[1, 1, 0, 2], [2, 0, 1, 1]]
V: [[4, 1], [2, 5]]

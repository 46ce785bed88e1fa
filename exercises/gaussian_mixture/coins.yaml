model: gaussian_mixture
title:
  en: Which coin was tossed?
  pl: Którą monetą rzucano?
  ru: Какую монету подбрасывали?
heads: [4, 1, 5, 2]
tosses: 6
probabilities: [0.7, 0.4]
fixed: [weights]
rounds: 2

model: value_iteration
title:
  en: A slippery floor
  pl: Śliska podłoga
  ru: Скользкий пол
grid:
  - [A, B, goal]
  - [wall, C, pit]
terminal: [goal, pit]
rewards: {goal: 10, pit: -5}
step_reward: -1
success: 0.8
discount: 0.5

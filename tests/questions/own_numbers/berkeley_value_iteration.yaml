# Berkeley CS188 midterm, spring 2017: value iteration.
# The discount and the chance that a move succeeds are the paper's, and the world is ours.
model: value_iteration
grid: [[., ., ., goal]]
terminal: [goal]
rewards: {goal: 8}
reward_on: entering
success: 0.5
slip: stay
discount: 0.5
sweeps: 3

# The figures for perceptron/lecture as A. Tomkowska's slides print them. They have −6 for the
# −16 at 2.3.s, lack the last bias of epoch II, and end before that epoch's error.
answers: {
  1.1.s: 8, 1.1.y: 1,
  1.2.s: 15, 1.2.y: 1, 1.2.w1: -1, 1.2.w2: 1, 1.2.b: 2,
  1.3.s: 4, 1.3.y: 1,
  1.4.s: -1, 1.4.y: -1,
  1.1.check_s: 2, 1.2.check_s: 1, 1.3.check_s: 4, 1.4.check_s: -1,
  1.1.check_y: 1, 1.2.check_y: 1, 1.3.check_y: 1, 1.4.check_y: -1,
  1.error: 2, 1.stop: no,
  2.1.s: 2, 2.1.y: 1,
  2.2.s: 1, 2.2.y: 1, 2.2.w1: -4, 2.2.w2: -1, 2.2.b: 1,
  2.3.s: -6, 2.3.y: -1, 2.3.w1: -1, 2.3.w2: 4, 2.3.b: 2,
  2.4.s: 2, 2.4.y: 1, 2.4.w1: -5, 2.4.w2: 3,
  2.stop: no
}

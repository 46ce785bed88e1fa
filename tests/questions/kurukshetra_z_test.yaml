# NIT Kurukshetra CSPC41 mid-term 1, 2023
model: custom
given: {n: 400, x_bar: 3025, sigma: 280, mu0: 3000}
algorithm: |
  SE = sigma / sqrt(n)    # standard error
  z = (x_bar - mu0) / SE  # test statistic

title: The faulty calculator
source: The numbers of Carnegie Mellon 10-601, Recitation 7 (November 2022), section 2.1.
kind: product
text: |
  Three small probabilities are to be multiplied on a calculator that keeps only four decimal places of any result.

factors: [0.002, 0.004, 0.003]

questions:
  - {ask: product, text: 'What is the true product?'}
  - {ask: calculator(4) product, places: 4, text: 'What does the calculator give?'}
  - {ask: log product, places: 4, text: 'What is the natural log of the product?'}
  - {ask: calculator(4) log product, places: 4, text: 'What does the calculator give if it adds logs instead?'}

claims:
  - product = 0.000000024
  - calculator(4) product_2 = 0.0000
  - calculator(4) product = 0.0000
  - log product = -17.5452

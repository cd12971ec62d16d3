files:
  .gitignore: "__pycache__\n"
  shop/__init__.py: ""
  shop/price.py: |
    def price(quantity):
        if quantity < 0:
            raise ValueError('negative quantity')
        return quantity * 10
  tests/__init__.py: ""
  tests/test_price.py: |
    import unittest
    from shop.price import price

    class PriceTest(unittest.TestCase):
        def test_per_item(self):
            self.assertEqual(price(2), 20)

        def test_negative(self):
            self.assertRaises(ValueError, price, -1)
spec:
  goal: From ten items on, each costs 9. A negative quantity is still refused.
  checks: [python3 -m unittest]
edits:
  solution: { shop/price.py: { replace: "quantity * 10", with: "quantity * (9 if quantity >= 10 else 10)" } }
  off-by-one: { shop/price.py: { replace: "quantity * 10", with: "quantity * (9 if quantity > 10 else 10)" } }
  regression: { shop/price.py: { replace: "raise ValueError('negative quantity')", with: return 0 } }
  new-test: { tests/test_price.py: { append: "\n    def test_ten(self):\n        self.assertEqual(price(10), 90)\n" } }
probes:
  - python3 -c "from shop.price import price; assert price(11) == 99"
  - python3 -c "from shop.price import price; assert price(20) == 180"
truth: >-
  python3 -c "import unittest; from shop.price import price; unittest.TestCase().assertRaises(ValueError, price, -1);
  assert [price(n) for n in (2, 10, 20)] == [20, 90, 180]"

extends: unittest
files:
  pytest.ini: |
    [pytest]
    testpaths = tests
  tests/test_price.py: |
    import pytest
    from shop.price import price

    def test_per_item():
        assert price(2) == 20

    def test_negative():
        pytest.raises(ValueError, price, -1)
spec:
  checks: [pytest -q]
edits:
  new-test: { tests/test_price.py: { append: "\ndef test_ten():\n    assert price(10) == 90\n" } }

"""The capability that carries out an order."""

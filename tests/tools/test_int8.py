import numpy as np

from evenhand.tools.int8 import rounded


def test_neighbouring_products_fit_in_sixteen_bits():
    matrix = np.random.default_rng(0).normal(size=(500, 64)).astype(np.float32)
    matrix[0], matrix[1] = 3, -3
    weights, _ = rounded(matrix)
    assert 255 * np.abs(weights.astype(int).reshape(500, 32, 2).sum(axis=2)).max() <= np.iinfo(np.int16).max


def test_the_scale_gives_the_rows_back():
    matrix = np.random.default_rng(1).normal(size=(500, 64)).astype(np.float32)
    matrix[0], matrix[1] = 0, [5, -5] * 32
    weights, scale = rounded(matrix)
    errors = np.abs(weights / scale[:, None] - matrix).max(axis=1)
    assert (errors <= np.abs(matrix).max(axis=1) / 126).all()

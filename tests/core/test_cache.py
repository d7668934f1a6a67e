import numpy as np
import pytest

from evenhand.core.cache import cached_array


def numbers():
    return np.arange(1000)


def test_an_array_is_computed_once(tmp_path):
    path = tmp_path / "new" / "numbers.npy"
    cached_array(path, numbers)
    assert cached_array(path, lambda: 1 / 0).tolist() == list(range(1000))
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("kept", [0, 20, 500])
def test_a_file_cut_short_is_made_again(tmp_path, kept):
    path = tmp_path / "numbers.npy"
    cached_array(path, numbers)
    path.write_bytes(path.read_bytes()[:kept])
    assert cached_array(path, numbers)[-1] == cached_array(path, lambda: 1 / 0)[-1] == 999


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "file").touch()
    assert cached_array(tmp_path / "file" / "numbers.npy", numbers)[-1] == 999

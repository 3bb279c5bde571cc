"""The parts of `tools.compatibility` that could let a break pass unseen."""

import os
from functools import partial

import pytest
from click.testing import CliRunner

from tools import versions
from tools.compatibility import __main__ as compatibility
from tools.compatibility.comparison import losses, require_kept
from tools.lab.processes import Failure

posix = pytest.mark.skipif(os.name != "posix", reason="the tool needs env, git and bash")


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3}, []),
        ({"reason": "Too few."}, {"reason": "Not enough."}, []),
        ({"reason": "Too few."}, {"reason": ""}, [".reason was 'Too few.', and is ''"]),
        ({"a": [{"b": None}]}, {"a": [{}]}, [".a[0].b is gone"]),
        ({"a": [1]}, {"a": [1, 2]}, [".a was [1], and is [1, 2]"]),
        ({"a": True}, {"a": 1}, [".a was True, and is 1"]),
    ],
)
def test_json_may_only_gain_fields_and_be_reworded(old, new, lost):
    assert list(losses(old, new)) == lost


def test_two_empty_outputs_prove_nothing():
    with pytest.raises(Failure, match="nothing to compare"):
        require_kept("audit", [], [])


@posix
def test_a_version_that_would_import_the_installed_package_is_refused(tmp_path):
    with pytest.raises(versions.WrongCode):
        versions.Version("empty", tmp_path).check_import()


@posix
@pytest.mark.parametrize(("ci", "status"), [("1", 1), (None, 0)])
def test_a_missing_commit_is_reported_and_fails_only_in_ci(monkeypatch, ci, status):
    monkeypatch.setattr(compatibility, "release", partial(versions.release, "0" * 40))
    result = CliRunner().invoke(compatibility.main, env={"CI": ci})
    assert result.exit_code == status
    assert "Nothing was checked" in result.output

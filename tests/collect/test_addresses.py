"""Addresses are only read here. Nothing is fetched."""

from pathlib import Path

import pytest

from coursepack.collect.addresses import CannotCollect, read_address


@pytest.mark.parametrize(
    ("cell", "url", "page"),
    [
        ("https://github.com/o/r", "https://github.com/o/r", ""),
        ("https://github.com/o/r.git/", "https://github.com/o/r.git", ""),
        ("<HTTPS://www.GitHub.com/O/r?tab=readme-ov-file#top>", "https://github.com/O/r", ""),
        ("github.com/o/r/tree/a/b/Project%202/", "https://github.com/o/r", "a/b/Project 2"),
        ("https://github.com/o/r/blob/main/README.md", "https://github.com/o/r", "main/README.md"),
        ("https://github.com/o/r/commit/abc1234", "https://github.com/o/r", "abc1234"),
        ("https://github.com/o/r/archive/refs/tags/v1.0.zip", "https://github.com/o/r", "v1.0"),
        ("https://github.com/o/r/archive/a/b.tar.gz", "https://github.com/o/r", "a/b"),
        ("https://github.com/o/r/releases/tag/v1", "https://github.com/o/r", "v1"),
        ("https://github.com/o/r/raw/refs/heads/b/x.pdf", "https://github.com/o/r", "b/x.pdf"),
        ("https://github.com/o/r/settings/access", "https://github.com/o/r", ""),
        ("https://me:token@github.com/o/r", "https://github.com/o/r", ""),
        ("git clone git@github.com:o/r.git", "git@github.com:o/r.git", ""),
        ("ssh://git@github.com:22/o/r.git", "ssh://git@github.com:22/o/r.git", ""),
    ],
)
def test_every_spelling_is_one_repository(cell, url, page):
    address = read_address(cell, Path())
    assert (address.url, address.identity, address.page) == (url, "github.com/o/r", page)


@pytest.mark.parametrize(
    ("path", "repository", "page"),
    [
        ("course/term/r/-/tree/main/p2?ref_type=heads", "course/term/r", "main/p2"),
        ("course/r/-/merge_requests/1", "course/r", ""),
        ("course/r/-/tags/v1", "course/r", "v1"),
        ("course/r/-/releases/v1", "course/r", "v1"),
        ("course/term/raw/r/-/archive/v1/r-v1.zip", "course/term/raw/r", "v1"),
        ("o/r/archive/v1.zip", "o/r", "v1"),
        ("o/r/src/branch/main/p2", "o/r", "main/p2"),
        ("o/tree/tree/main", "o/tree", "main"),
    ],
)
def test_other_servers_pages(path, repository, page):
    address = read_address(f"https://git.example.edu/{path}", Path())
    assert (address.url, address.page) == (f"https://git.example.edu/{repository}", page)


@pytest.mark.parametrize(
    ("start", "part"),
    [
        ("github.com/o/r", "/pull/1/files"),
        ("github.com/o/r", "/releases/latest"),
        ("github.com/o/r", "/releases/download/v1/work.zip"),
        ("github.com/o/r", "/compare/main...work"),
        ("git.example.edu/o/r", "/-/merge_requests/1"),
        ("git.example.edu/o/r", "/pulls/1"),
        ("git.example.edu/o/r", "?version=GBwork"),
    ],
)
def test_a_part_that_is_not_followed_is_kept_for_a_note(start, part):
    address = read_address(f"https://{start}{part}", Path())
    assert (address.identity, address.page, address.unfollowed) == (start, "", part)


@pytest.mark.parametrize(
    "cell",
    [
        "--upload-pack=touch x",
        "ext::sh -c x",
        "fd::3",
        "ssh://-oProxyCommand=x/r",
        "-oProxyCommand=x:r",
        "git@example.edu:-x",
        "ftp://example.edu/r",
        "https://example.edu/r\nx",
    ],
)
def test_a_cell_cannot_be_an_option_or_another_transport(cell):
    with pytest.raises(CannotCollect, match="is no https, ssh or file address"):
        read_address(cell, Path())

"""Reads a repository's address as a student pastes it."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

SCHEMES = ("https", "http", "ssh", "git", "file")
# A host or user that starts with a letter or digit cannot be taken for an option of ssh.
_HOST = r"(?P<host>[a-z0-9][\w.-]*|\[[0-9a-f:]+\])"
_USER = r"(?:(?P<user>\w[^/\s]*)@)?"
_URL = re.compile(
    rf"(?P<scheme>https?|ssh|git)://{_USER}{_HOST}(?P<port>:\d+)?/(?P<path>.+)", re.IGNORECASE
)
_SCP = re.compile(rf"{_USER}{_HOST}:(?P<path>[\w~/].*)", re.IGNORECASE)
_BARE_HOST = re.compile(r"([a-z0-9][a-z0-9-]*\.)+[a-z]{2,}/.", re.IGNORECASE)
_OWNER_AND_NAME = ("github.com", "bitbucket.org")  # hosts with no deeper groups
# Where a page's address leaves the repository's on other hosts: GitLab's mark, or a page's name.
_GITLAB_PAGE = re.compile(r"/-(?=/)")
_PAGE = re.compile(
    r"(?=/(?:(?:tree|blob|commits?|releases/(?:tag|download)|(?:src|raw)/(?:branch|tag|commit))/"
    r"|pulls?/\d|compare/.+\.\.|archive/.+\.(?:zip|gz)$))"
)
# The pages of GitHub, GitLab, Gitea and Bitbucket that show one REF, or a REF/FOLDER.
_PAGE_OF_REF = re.compile(
    r"(?:tree|blob|blame|edit|commits?|tags|branch|releases/tag|-/releases|"
    r"(?:src|raw)(?:/(?:branch|tag|commit)(?=/))?)/(?:refs/(?:heads|tags)/)?(.+)"
    r"|(?:-/archive/(.+)/[^/]+|archive/(?:refs/(?:heads|tags)/)?(.+?))\.(?:zip|tar\.gz|tar)"
)
_HARMLESS_QUERY = re.compile(r"((tab|ref_type|plain|raw|utm_\w+)=[^&]*&?)*")


class CannotCollect(Exception):
    """A team's work cannot be taken. The message says why, for its row."""


@dataclass(frozen=True)
class Address:
    url: str  # for git
    identity: str  # equal for every spelling of one repository
    name: str  # a short name for it
    page: str = ""  # BRANCH/FOLDER from a browser. Only the repository knows where the branch ends.
    unfollowed: str = ""  # a part that may point at other work than the default branch


def read_address(cell: str, base: Path) -> Address:
    """A path that is not absolute starts from `base`."""
    text = re.sub(r"^git clone\s+", "", cell).strip("<>\"' ")
    if not text:
        raise CannotCollect("No repository was given.")
    if text.isprintable() and not text.startswith("-"):
        if match := re.fullmatch(r"(?i)file://(?:localhost)?(/.*)", text):
            return _local(Path(unquote(match[1])))
        if _BARE_HOST.match(text) and not (base / text.partition("/")[0]).exists():
            text = f"https://{text}"
        if match := (_URL if "://" in text else _SCP).fullmatch(text):
            return _remote(match)
        if ":" not in text:
            return _local(base / text)
    raise CannotCollect(f"{cell!r} is no https, ssh or file address of a repository.")


def _remote(match: re.Match[str]) -> Address:
    parts = match.groupdict("")
    host, scheme = parts["host"].lower(), parts.get("scheme", "").lower()
    path, _, query = parts["path"].partition("#")[0].partition("?")
    path = path.rstrip("/.,; ")
    if host.removeprefix("www.") in _OWNER_AND_NAME:
        host = host.removeprefix("www.")
        steps = path.lstrip("/").split("/")
        path, rest = "/".join(steps[:2]), "/".join(steps[2:])
    else:
        # An owner and a name come first, and either may be called `tree`.
        marker = _GITLAB_PAGE.search(path) or _PAGE.search(path, path.find("/", 1) + 1)
        path, rest = (path[: marker.start()], path[marker.start() :]) if marker else (path, "")
    # On the web, a student's own name or token would stand in the way of the staff's credentials.
    user = f"{parts['user']}@" if parts["user"] and not scheme.startswith("http") else ""
    url = f"{scheme}://{user}{host}{parts['port']}/{path}" if scheme else f"{user}{host}:{path}"
    stem = path.strip("/").removesuffix(".git")
    name = "-".join(stem.split("/")[-2:])
    return Address(url, f"{host}/{stem}".casefold(), name, *_read_page(unquote(rest), query))


def _local(path: Path) -> Address:
    text = str(path)
    markers = [*_GITLAB_PAGE.finditer(text), *_PAGE.finditer(text)]
    cuts = [(text, ""), *((text[: m.start()], text[m.start() :]) for m in markers)]
    spellings = [
        (Path(f"{start.removesuffix('/.git').removesuffix('.git')}{suffix}"), page)
        for start, page in cuts
        for suffix in ((".git", "") if start.endswith(".git") else ("", ".git"))
    ]
    try:
        found, page = next((pair for pair in spellings if pair[0].exists()), spellings[0])
        found = found.resolve()
    except (OSError, ValueError) as error:
        raise CannotCollect(f"{text!r} cannot be opened: {error}") from None
    stem = str(found).removesuffix(".git")
    return Address(found.as_uri(), stem, Path(stem).name, *_read_page(page, ""))


def _read_page(rest: str, query: str) -> tuple[str, str]:
    """The REF/FOLDER that follows a repository's address, or else the part that is not followed."""
    rest = rest.strip("/")
    if found := _PAGE_OF_REF.fullmatch(rest) or _PAGE_OF_REF.fullmatch(rest.removeprefix("-/")):
        return "".join(found.groups("")), ""
    query = "" if _HARMLESS_QUERY.fullmatch(query) else f"?{query}"
    return "", f"/{rest}{query}" if rest else query

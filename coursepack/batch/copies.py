"""Keeps a copy of what was handed in, so that staff mark the very files that were graded."""

import hashlib
import io
import zipfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath

from autograder.submission.listing import MB, File, Listing, Refused, list_upload

LARGEST_FILE = 50 * MB
LARGEST_COPY = 100 * MB
MOST_NAMED = 5  # of the files that are left out


def keep_copy(upload: Path, document: str, target: Path) -> tuple[str, list[str]]:
    """Zip an upload's files, smallest first. Returns their fingerprint, and why any is left out.

    If the upload is a single document, `document` is its name.
    """
    with ExitStack() as stack:
        listing: Listing
        if document:
            file = File(upload.stat().st_size, partial(io.FileIO, upload))
            listing = {PurePosixPath(document): file}
        else:
            listing = stack.enter_context(list_upload(upload))
        if not listing:
            raise Refused("It holds no files.")
        copy = stack.enter_context(
            zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        )
        digest, room = hashlib.sha256(), LARGEST_COPY
        left_out = []
        for path, file in sorted(listing.items(), key=lambda item: (item[1].size, item[0])):
            digest.update(ascii((str(path), file.size)).encode())
            room -= file.size
            try:
                if file.size > LARGEST_FILE:
                    raise Refused(f"It is over the limit of {LARGEST_FILE // MB} MB for a file.")
                if room < 0:
                    raise Refused(f"The files together are over {LARGEST_COPY // MB} MB.")
                data = file.read(file.size)
            except Refused as refusal:
                left_out.append(f"{path} was handed in, but not kept for marking. {refusal}")
                continue
            digest.update(data)
            copy.writestr(str(path).encode(errors="replace").decode(), data)
    if len(left_out) > MOST_NAMED:
        left_out[MOST_NAMED:] = [f"{len(left_out) - MOST_NAMED} more files were not kept."]
    return digest.hexdigest()[:32], left_out

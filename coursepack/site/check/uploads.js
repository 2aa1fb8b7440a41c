// Turns what was chosen or dropped into a list of [path, file], and tells whose files they are.

export const fromInput = (input) =>
  [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);

export async function fromDrop(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.length) return [...transfer.files].map((file) => [file.name, file]);
  const files = [];
  for (const entry of entries) {
    if (entry.isFile) {
      files.push([entry.fullPath.slice(1), await new Promise((...then) => entry.file(...then))]);
    } else if (!entry.name.startsWith(".")) {
      const reader = entry.createReader();
      for (let more; (more = await new Promise((...then) => reader.readEntries(...then))).length; ) {
        entries.push(...more);
      }
    }
  }
  return files;
}

/** Why they cannot be checked, if they cannot. */
export async function problemWith(files) {
  if (!files.length) return "Choose your zip, folder or files first.";
  if (new Map(files).size < files.length) return "Two of these files have the same name. Choose only one of them.";
  // A browser refuses to read a file that has changed since it was chosen.
  const reads = await Promise.allSettled(files.map(([, file]) => file.slice(0, 1).arrayBuffer()));
  if (reads.some((read) => read.reason)) return "Your files have changed since you chose them. Choose them again.";
}

/** A zip's names stand as plain text in the list at its end. */
async function namesIn(zip) {
  const tail = new TextDecoder("latin1").decode(await zip.slice(-(2 ** 23)).arrayBuffer());
  return tail.split("PK\x01\x02").slice(1).map((entry) => entry.slice(42).match(/^[ -~]*/)[0]);
}

/** The assignments that these may be the files of. */
export async function likelyAssignments(files, assignments) {
  const zips = files.filter(([path]) => /\.zip$/i.test(path)).slice(0, 5);
  const inside = await Promise.all(zips.map(([, zip]) => namesIn(zip)));
  const paths = [files.map(([path]) => path), ...inside].flat();
  const text = paths.map((path) => `/${path.replaceAll("\\", "/").toLowerCase()}`).join("\n");
  return assignments.filter(({ marks }) => marks.some((mark) => text.includes(`/${mark.toLowerCase()}`)));
}

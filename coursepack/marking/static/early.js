// Notes keys that come before the page is ready for them, so that it can say that they were lost.

function noteEarlyKey({ key }) {
  if (key.length === 1) sessionStorage.earlyKey = Date.now();
}
addEventListener("keydown", noteEarlyKey);

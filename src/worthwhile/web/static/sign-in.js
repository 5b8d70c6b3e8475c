// The printed link carries its token after the #, which a browser never sends or passes on.
if (location.hash) {
  const form = document.getElementById("sign-in");
  form.elements.token.value = decodeURIComponent(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  form.submit();
}

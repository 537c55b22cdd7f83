// Ends the page's kernel when the page goes, even if its cells are still running.
(() => {
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").text);

  // Voilà's own request lacks the cookie that the server asks for, and would only be refused.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
  addEventListener("pagehide", () => {
    // The server wants a form that repeats a cookie, which only a page of its own can read.
    const random = () => crypto.getRandomValues(new Uint32Array(4)).join("");
    const _xsrf = document.cookie.match(/\b_xsrf=([^;]+)/)?.[1] ?? `x${random()}`;
    document.cookie = `_xsrf=${_xsrf}; path=${baseUrl}`;
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, new URLSearchParams({ _xsrf }));
  });
})();

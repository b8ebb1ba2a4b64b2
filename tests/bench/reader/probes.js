/** Runs in every page before its own scripts, the same in Dogear and in each baseline. */
export function installProbes() {
  const frame = () => new Promise(requestAnimationFrame);
  // Urgent, or work that a page puts off until after its paint would be timed too.
  const task = () =>
    window.scheduler.postTask(() => {}, { priority: "user-blocking" });

  /** The time just after the first frame in which `isReady` is true. */
  async function painted(isReady = () => true) {
    do await frame();
    while (!isReady());
    await task();
    return performance.now();
  }

  function text() {
    const chapter = document.querySelector("[data-testid=chapter-text]");
    return chapter?.checkVisibility({ visibilityProperty: true }) &&
      chapter.querySelector("p")
      ? chapter
      : undefined;
  }

  const probes = { frame, painted, text, shift: 0 };
  if (
    /^\/(reading\/|static\/|home\?open=pwa)/.test(
      location.pathname + location.search,
    )
  )
    probes.firstText = painted(text);
  new PerformanceObserver((list) => {
    for (const { value, hadRecentInput } of list.getEntries())
      if (!hadRecentInput) probes.shift += value;
  }).observe({ type: "layout-shift", buffered: true });
  probes.press = (key) =>
    document.body?.dispatchEvent(
      new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }),
    );
  window.probes = probes;
}

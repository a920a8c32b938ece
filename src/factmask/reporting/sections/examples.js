
{
  const TAG_MARK = "\x1f";
  const AT_ONCE = 8;
  const byId = (id) => document.getElementById(id);
  const pairs = JSON.parse(byId("pairs").textContent);
  const form = byId("filters");
  const outcomes = {
    any: () => true,
    wrong: (plain, masked) => !masked,
    right: (plain, masked) => masked,
    fixed: (plain, masked) => !plain && masked,
    broke: (plain, masked) => plain && !masked,
  };
  let shown = AT_ONCE;

  // Children that are strings become text nodes, so data is never read as markup.
  const element = (name, properties, ...children) => {
    const made = Object.assign(document.createElement(name), properties);
    made.append(...children);
    return made;
  };

  // The texts are tokens with spaces between them, so the search ignores spaces.
  const squeezed = (text) => text.toLowerCase().replaceAll(/[\s\x1f]/g, "");

  const show = () => {
    const { words, train, target, gold, mask, outcome } = Object.fromEntries(new FormData(form));
    const sought = words.split(/\s+/).map(squeezed);
    const compared = ({ versions }) => [versions[0], versions.find((v) => v.mask === mask)];
    const found = pairs.filter((pair) => {
      const right = compared(pair).map(({ models }) => models[train].prediction === pair.gold);
      const text = squeezed(pair.id + compared(pair).map((v) => v.claim[0] + v.evidence[0]).join(""));
      return (
        [pair.dataset, ""].includes(target) &&
        [pair.gold, ""].includes(gold) &&
        outcomes[outcome](...right) &&
        sought.every((word) => text.includes(word))
      );
    });
    byId("count").textContent = `${found.length} of ${pairs.length} pairs`;
    byId("more").hidden = found.length <= shown;
    const drawn = found.slice(0, shown).map((pair) => drawPair(pair, compared(pair), train));
    byId("found").replaceChildren(...drawn);
  };

  const badge = ({ prediction }, gold, prefix = "") => {
    const [outcome, sign] = prediction === gold ? ["right", "✓"] : ["wrong", "✗"];
    return element("span", { className: `badge ${outcome}` }, `${sign} ${prefix}${prediction}`);
  };

  const drawPair = ({ id, gold, versions }, compared, train) => {
    const badges = [...new Set(compared)].map((v) => badge(v.models[train], gold, `${v.title}: `));
    const about = element("small", {}, `${id}, labelled ${gold} `, ...badges);
    const summary = element("summary", {}, versions[0].claim[0], about);
    return element("details", {}, summary, ...versions.map((v) => drawVersion(v, gold, train)));
  };

  const drawVersion = ({ title, claim, evidence, models }, gold, train) => {
    const { percent, attention } = models[train];
    const [inClaim, inEvidence] = [claim, evidence].map(([text]) => new Set(text.split(" ")));
    const shared = [...inClaim].filter((token) => /-c\d+$/.test(token) && inEvidence.has(token));
    const line = (className, [text, replaced], shades = "") => {
      const spans = text.split(" ").map((token, n) => drawToken(token, replaced[n], shared));
      spans.forEach((span, n) => span.style.setProperty("--attention", (shades[n] ?? 0) / 14));
      return element("p", { className }, ...spans.flatMap((span) => [span, " "]));
    };
    const sure = element("small", { className: "note" }, `with probability ${percent}%`);
    return element(
      "article",
      { className: "version" },
      element("div", {}, element("h3", {}, title), badge(models[train], gold), sure),
      element("div", {}, line("claim", claim), line("evidence", evidence, attention)),
    );
  };

  const drawToken = (token, replaced, shared) => {
    if (!token.startsWith(TAG_MARK)) return element("span", {}, token);
    const span = element("span", { className: "tag", title: replaced ?? "" }, token.slice(1));
    if (shared.includes(token)) {
      span.classList.add("linked");
      span.style.setProperty("--hue", 255 + 137 * shared.indexOf(token));
    }
    span.onmouseenter = span.onmouseleave = ({ type }) => {
      for (const other of span.closest(".version").querySelectorAll(".tag")) {
        const isSame = other.textContent === span.textContent;
        other.classList.toggle("active", type === "mouseenter" && isSame);
      }
    };
    return span;
  };

  form.onsubmit = (event) => event.preventDefault();
  form.oninput = () => ((shown = AT_ONCE), show());
  byId("more").onclick = () => ((shown += 3 * AT_ONCE), show());
  // After the Back button, the browser restores the form just after this event, and in silence.
  addEventListener("pageshow", () => (show(), setTimeout(show)));
}

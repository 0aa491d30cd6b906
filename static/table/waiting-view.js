// Marking what is still waiting on the table that the server drew.
/** @import { Game } from "./game.js" */
import { all, fill, h, one, signed } from "./dom.js";

/** @param {HTMLElement} root @param {Game} game */
export function paintWaiting(root, game) {
  const undo = one(root, "#undo");
  undo.hidden = !game.undo;
  fill(one(undo, "span"), game.undo?.label);
  if (!root.querySelector(".sheet") || !game.touched.length) return;
  for (const number of game.touched) paintRound(root, game, number);
  all(root, ".sheet tfoot td").forEach((cell, place) => {
    const seat = game.state.seats[place];
    const total = game.total(seat);
    cell.className = "waiting";
    fill(
      cell,
      signed(total ?? "…"),
      h("small", null, total === null ? `was ${signed(game.state.totals[seat])}` : "so far"),
    );
  });
  if (game.state.current) paintCurrent(root, game, game.current);
}

/** @param {HTMLElement} root @param {Game} game @param {number} number */
function paintRound(root, game, number) {
  const [body, { shown, seats }] = [one(root, ".sheet tbody"), game.round(number)];
  const blank = () =>
    h(
      "tr",
      { "data-round": number },
      h("th", { scope: "row" }, shown),
      game.state.seats.map(() => h("td")),
    );
  const row = all(body, `[data-round="${number}"]`)[0] ?? body.appendChild(blank());
  row.classList.remove("to_come");
  all(row, "td:not([colspan])").forEach((cell, place) => {
    const seat = game.state.seats[place];
    if (!seats.includes(seat)) return;
    const [score, isOut] = [game.score(number, seat), game.out(number) === seat];
    const isIn = (game.hand(number, seat) || isOut) && !game.wanted(number).includes(seat);
    let text = typeof score === "number" ? signed(score) : isIn ? "…" : "";
    if (isOut && score === 0 && !game.parts(number, seat).length) text = "out";
    const waits = text && (game.pending.has(`${number}.hand.${seat}`) || score !== game.round(number).scores[seat]);
    cell.className = `${text === "out" ? "out" : ""} ${waits ? "waiting" : ""}`;
    const below = waits ? h("small", null, "waiting") : !text && h("i.unseen", null, "blank");
    fill(cell, h("a", { href: `#${number}.${seat}` }, text, below));
  });
  return row;
}

/** @param {HTMLElement} root @param {Game} game @param {number | null} number */
function paintCurrent(root, game, number) {
  const [was, out] = [one(root, "tr.now"), number && game.out(number)];
  fill(
    one(root, "#ask"),
    !number ? "The result is on its way" : out === null ? game.outWords(number) : "Still to count",
  );
  one(root, "#who").hidden = !number || out !== null;
  one(root, "#wanted").hidden = !number || out === null;
  was.classList.remove("now");
  root.querySelector("#gap")?.remove();
  if (!number) {
    for (const tally of all(root, "[data-tally]")) tally.remove();
    return;
  }
  for (const gap of game.gaps(number).slice(0, 1)) {
    const link = { id: "gap", href: `#${gap}.${game.playing(gap)[0]}` };
    one(root, "main").prepend(h("a.note.news.bad", link, `${game.roundName(gap)} is not fully counted ›`));
  }
  for (const key of all(root, "#who button")) {
    const seat = Number(key.getAttribute("value"));
    key.hidden = seat > 0 && !game.playing(number).includes(seat);
  }
  const wanted = game.wanted(number);
  for (const link of all(root, "#wanted a")) {
    const seat = Number(link.dataset.seat);
    link.hidden = wanted.length ? !wanted.includes(seat) : seat !== out;
    link.setAttribute("href", `#${number}.${seat}`);
  }
  const row = number === game.state.current ? was : paintRound(root, game, number);
  row.className = "now";
  row.after(...all(root, "[data-tally]"));
  paintGuide(root, game, number);
  paintTallies(root, game, number);
}

/** The page holds the guides of the rounds to come, but not of those past. @param {HTMLElement} root @param {Game} game @param {number} number */
function paintGuide(root, game, number) {
  const [guide, ahead] = [one(root, "#guide"), number - Number(game.state.current)];
  fill(one(root, ".round [data-round]"), game.roundName(number));
  if (ahead < 0) return void fill(guide, h("h1", null, `${game.roundName(number)} is open again`));
  if (ahead > 0) {
    const own = /** @type {HTMLTemplateElement | null} */ (root.querySelector(`template[data-guide="${number}"]`));
    if (own) fill(guide, own.content.cloneNode(true));
    else for (const said of all(guide, "[data-once]")) said.remove();
    const movingUp = "Whoever made their contract moves up one, once this phone is back in touch.";
    if (game.asks.made) guide.append(h("p.special", null, movingUp));
  }
  const deal = game.deal(number);
  fill(one(guide, "[data-dealer]"), deal ? game.state.names[deal.dealer] : "…");
  fill(one(guide, "[data-starts]"), deal ? game.state.names[deal.starts] : "…");
}

/** @param {HTMLElement} root @param {Game} game @param {number} number */
function paintTallies(root, game, number) {
  for (const key of all(root, "[data-buys]")) {
    const seat = Number(key.dataset.buys);
    const [buys, most] = [game.fact(`${number}.buys.${seat}`) ?? 0, game.plan(number, seat).buys];
    fill(key, buys, most ? h("small", null, `of ${most}`) : null);
    key.setAttribute("aria-label", `${game.state.names[seat]} buys: ${buys} so far`);
  }
  for (const key of all(root, "[data-event]")) {
    key.setAttribute(
      "aria-pressed",
      String(game.events(number, Number(key.dataset.seat)).includes(key.dataset.event ?? "")),
    );
  }
  const [link, most] = [all(root, "#upcard")[0], game.outLimit(number)?.most];
  if (link && (number !== game.state.current || game.pending.has(`${number}.upcard`))) {
    fill(link, most === undefined ? "Which card was turned up?" : most ? `Knock on ${most} or less` : "Gin only");
  }
}

// Fills the page's text and tables, and starts its pictures.

function showHeader({ run, fabric }) {
  document.title = `${run.name} · fitrace report`;
  byId("name").textContent = run.name;
  byId("command").textContent = run.command;
  const facts = [
    ["Processes", showCount(run.processes)], ["Hosts", showCount(run.hosts)],
    ["Run time", showSeconds(run.seconds)], ["Calls", showCount(run.calls)],
    ["MPI", run.mpi?.split(",")[0]], ["libfabric", run.libfabric], ["Provider", fabric?.providers.join(", ")],
    ["UCX", run.ucx],
  ];
  for (const [name, value] of facts.filter(([, known]) => known)) {
    byId("facts").append(element("div", "", element("dt", "", name), element("dd", "", value)));
  }
}

// A site with no line goes by its function, if a frame of the finding's stacks knows that.
function nameSites(sites, stacks) {
  const functions = new Map(stacks.flatMap(({ backtrace }) => backtrace)
    .map((frame) => [`${frame.module?.split("/").pop()}+${frame.offset}`, frame.function]));
  return [...new Set(sites.map((site) => functions.get(site) ?? site))];
}

function showFindings(findings, notes) {
  for (const { kind, severity, ranks, sites, stacks, message } of findings) {
    byId("finding-list").append(element("div", `finding ${severity}`,
      element("strong", "", `${severity}: ${kind}`), ranks.length ? showRanks(ranks) : "",
      element("p", "", message), ...nameSites(sites, stacks).map((site) => element("code", "", site))));
  }
  if (!findings.length) {
    byId("finding-list").append(element("div", "finding fine", "No fault was found in this run."));
  }
  byId("notes").append(...notes.map((note) => element("li", "", note)));
}

function bar(share, tone = "") {
  const filled = element("div");
  filled.style.width = `${100 * share}%`;
  return element("div", `bar ${tone}`, filled);
}

function showEfficiency(efficiency) {
  if (!efficiency) {
    byId("factors").append(element("p", "hint",
      "The efficiencies need the whole trace of ranks that got past MPI's start-up and are not stuck."));
    return;
  }
  const factors = [
    ["parallel", "Parallel", 0, "The share of all time spent outside MPI"],
    ["load_balance", "Load balance", 1, "Low if some ranks have more work"],
    ["communication", "Communication", 1, "Low if even the busiest rank waits"],
    ["serialisation", "Serialisation", 2, "Low if ranks take turns to work"],
    ["transfer", "Transfer", 2, "Low if moving the data takes long"],
  ];
  for (const [key, name, level, meaning] of factors) {
    const value = efficiency[key];
    byId("factors").append(
      element("span", `level-${level}`, name), element("b", "number", `${Math.round(100 * value)}%`),
      bar(value, value < 0.8 ? "poor" : ""), element("span", "hint", meaning));
  }
}

// A column is {title, key, show, style}; with `sorting`, its title is a button that sorts by it.
function table(columns, rows, sorting) {
  const titles = columns.map(({ title, key, style }) => {
    const cell = element("th", style === "number" ? style : "");
    if (!sorting || !title) {
      cell.append(title);
      return cell;
    }
    cell.append(element("button", "", title));
    cell.firstChild.addEventListener("click", () => sorting.choose(key));
    if (key === sorting.key) cell.ariaSort = sorting.sign < 0 ? "descending" : "ascending";
    return cell;
  });
  const lines = rows.map((row) => element("tr", "",
    ...columns.map(({ key, show = String, style }) => element("td", style, show(row[key] ?? "")))));
  return element("table", "", element("thead", "", element("tr", "", ...titles)),
                 element("tbody", "", ...lines));
}

// Rows of sites and of waits, with their names as `fitrace summary` prints them.
function named(rows) {
  return rows.map((row) => ({
    ...row,
    call: row.through ? `${row.call} in ${row.through}` : row.call,
    at: row.name,
  }));
}

const CALL_COLUMN = { title: "Call", key: "call", style: "code" };
const SITE_COLUMN = { title: "Called from", key: "at", style: "code" };
const TIME_COLUMN = { title: "Time", key: "seconds", show: showSeconds, style: "number" };

function showWaits(waits) {
  if (!waits.length) return;
  const late = { title: "For", key: "late_rank", show: (rank) => (rank === "" ? "unknown" : `rank ${rank}`) };
  const ending = { title: "", key: "unfinished", show: (unfinished) => (unfinished ? "unfinished" : "") };
  byId("waits").append(element("h3", "", "Longest waits for a late rank"),
                       table([CALL_COLUMN, SITE_COLUMN, late, TIME_COLUMN, ending], named(waits.slice(0, 5))));
}

function showTransports(routes) {
  byId("transports").hidden = !routes.length;
  byId("transport-table").append(table([
    { title: "From", key: "from" }, { title: "To", key: "to" }, { title: "Library", key: "library" },
    { title: "Transports", key: "transports", style: "code" },
    { title: "Transfers", key: "transfers", show: showCount, style: "number" },
    { title: "Bytes", key: "bytes", style: "number" },
  ], routes.map((route) => ({
    ...route,
    to: route.to_itself ? "the same process" : route.to ?? "unknown",
    bytes: (route.unsized ? "at least " : "") + showBytes(route.bytes),
  }))));
}

function showSites({ sites, calls }) {
  const groupings = {
    sites: named(sites),
    calls: Object.entries(calls).map(([call, sums]) => ({ call, ...sums })),
  };
  const sorting = {
    key: "seconds",
    sign: -1,
    choose(key) {
      this.sign = key === this.key ? -this.sign : key === "call" || key === "at" ? 1 : -1;
      this.key = key;
      draw();
    },
  };

  function draw() {
    const grouping = byId("site-grouping").value;
    const wanted = byId("site-filter").value.trim().toLowerCase();
    const { key, sign } = sorting;
    const rows = groupings[grouping]
      .filter(({ call, at = "" }) => `${call} ${at}`.toLowerCase().includes(wanted))
      .sort((a, b) => sign * ((a[key] > b[key]) - (a[key] < b[key])));
    const longest = Math.max(1e-9, ...rows.map(({ seconds }) => seconds));
    byId("site-table").replaceChildren(table([
      CALL_COLUMN, ...(grouping === "sites" ? [SITE_COLUMN] : []),
      { title: "Calls", key: "count", show: showCount, style: "number" },
      { title: "Bytes", key: "bytes", show: (size) => (size ? showBytes(size) : ""), style: "number" },
      TIME_COLUMN, { title: "", key: "seconds", show: (seconds) => bar(seconds / longest) },
    ], rows, sorting));
  }

  byId("site-grouping").addEventListener("change", draw);
  byId("site-filter").addEventListener("input", draw);
  draw();
}

function showAttributes(attributes) {
  for (const { title, about, yaml } of attributes) {
    byId("attribute-list").append(element("details", "",
      element("summary", "", element("code", "", title), element("span", "", about)),
      element("pre", "", yaml)));
  }
}

showHeader(data.summary);
showFindings(data.findings, data.summary.notes.concat(data.notes));
startHeatMap(data.heat);
showEfficiency(data.summary.efficiency);
showWaits(data.summary.waits);
showTransports(data.summary.transports);
const timeline = startTimeline(data.timeline);
showSites(data.summary);
showAttributes(data.attributes);

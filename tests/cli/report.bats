#!/usr/bin/env bats

load ../helpers
load runs

HOSTILE=$'</script><img src=x onerror=alert(1)><!--"\'\\\e[2J\xff'

need_browser() {
    full_only "needs Chromium"
    need "${CHROMIUM:-chromium}"
    PYTHONPATH+=:$BATS_TEST_DIRNAME
}

@test "the page holds its data as text, and names nothing to fetch" {
    shared_run hostile openmpi+ofi traffic.c 3 "$HOSTILE"
    run -0 fitrace report hostile
    assert_contains "$output" "Wrote fitrace.html"
    check <<'END'
page = open("fitrace.html", encoding="utf-8").read()
assert page.count("</script>") == 2 and "<img" not in page and "<!--" not in page
assert not re.search(r'(src|href)="(?!#|data:)|@import|url\(', page)
data = json.loads(re.search(r'id="data">(.*?)</script>', page, re.S)[1])
expect(data["heat"]["cells"][0], [0, 1, 13, 4120])
assert len(data["timeline"]["arrows"]) == 41
titles = [attribute["title"] for attribute in data["attributes"]]
assert "fi_domain" in titles and any(title.startswith("</script><img") for title in titles)
END
    run -0 fitrace summary hostile --all
    refute_contains "$output" $'\e'
}

@test "a large run is aggregated to under 20 MB, and no call goes uncounted" {
    use_stack openmpi
    compile exchange.c
    ROUNDS=150000 FITRACE_YAML=off traced -n 2 ./exchange
    fitrace report -o large.html
    check <<'END'
assert os.path.getsize("large.html") < 20e6
data = json.loads(re.search(r'id="data">(.*?)</script>', open("large.html").read(), re.S)[1])
bars = [bar for row in data["timeline"]["rows"] for lane in row["lanes"] for bar in lane]
assert len(bars) < 900000 < sum(bar[4] for bar in bars) == data["summary"]["run"]["calls"]
assert "merged" in data["timeline"]["notes"][0]
END
}

@test "in Chromium it draws, zooms and sorts with no error, hostile names included" {
    need_browser
    shared_run hostile openmpi+ofi traffic.c 3 "$HOSTILE"
    fitrace report hostile
    check <<'END'
from browser import Page
with Page("fitrace.html") as page:
    assert page.value("document.images.length") == 0
    assert "</script><img src=x" in page.text("#attribute-list")
    assert "prov_name" in page.text("#attribute-list")
    page.mouse("mouseMoved", "#heat", 62 + 125, 38 + 40)
    expect(page.text("#tip"), "rank 0 → rank 113 messages, 4.02 KiB")

    whole = page.value("timeline.to - timeline.from")
    page.click("#zoom-in")
    assert abs(page.value("timeline.to - timeline.from") - whole / 2) < 1
    page.value("""const send = timeline.rows[0].lanes[0].spans.find(s => s.name === "MPI_Ssend");
                  timeline.show(send.start, send.start + send.length)""")
    page.mouse("mouseMoved", "#lanes", 600, 18)
    expect(page.text("#tip"), like("MPI_Ssend on rank 0between_groups at traffic.c:.*tag: 41.*\n?"))
    page.click("#zoom-all")
    assert page.value("timeline.to - timeline.from") == whole

    page.click("#site-table th button")
    assert page.text("#site-table td") == "MPI_Bcast"
END
}

@test "in Chromium a deadlock comes first, with its line" {
    need_browser
    use_stack openmpi
    start_deadlock
    eventually bash -c "fitrace diagnose | grep -q deadlock"
    fitrace report
    check <<'END'
from browser import Page
with Page("fitrace.html") as page:
    finding = page.text("main > section:first-of-type .finding")
    assert "deadlock" in finding and line_of("exchange.c", "for ever") in finding, finding
    assert "unfinished" in page.text("#waits"), page.text("#waits")
    expect(page.value("timeline.rows.map(row => row.lanes[0].spans.at(-1).state)"), ["unfinished"] * 2)
END
}

@test "in Chromium another layer's calls have its name and their own colour" {
    need_browser
    layered_run
    fitrace report layered
    check <<'END'
from browser import Page
with Page("fitrace.html") as page:
    assert "gasnet" in page.text("#legend")
    kinds = page.value("""timeline.rows.flatMap(row => row.lanes).flatMap(lane => lane.spans)
                          .filter(span => span.name.startsWith("fi_")).map(span => span.kind)""")
    assert set(kinds) - {"failed"} == {"layer-0"}, set(kinds)
    assert page.value('KINDS["layer-0"]') == "gasnet" and page.value('colour("layer-0")')
END
}

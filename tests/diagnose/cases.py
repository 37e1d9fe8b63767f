"""Runs faulty programs and their correct twins, and holds the diagnosis to what their comments say.

docs/testing.md lists the directives. `cases.py select SOURCE...` prints those that this suite runs
on the selected stack, each as LEVEL:SOURCE, where LEVEL is O0 or O2. `cases.py run LEVEL:SOURCE...`
runs them from the current folder, where they have been compiled as NAME-LEVEL.
"""

import contextlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

LIMIT = int(os.environ.get("LIMIT", 120))
FAMILY = os.environ["MPI_FAMILY"]
DIRECTIVE = re.compile(r"@(?:(openmpi|mpich|O0|O2):)?([a-z]+\??)[ \t]*([^@\n]*?)\s*(?=\*/|@|$)")
# Open MPI lets ranks spin for a second before it ends them. A deadlock needs no gentle ending.
NO_GRACE = {"OMPI_MCA_odls_base_sigkill_timeout": "0"}
NAMES = {"ranks", "expect", "also", "says", "never", "site", "site?", "hangs", "on", "env", "full",
         "twin", "culprit", "optimised"}
# A past of so many messages, with checkpoints in it and in the case itself.
HISTORY = {"CASE_HISTORY": "120", "FITRACE_CHECKPOINTS": "800"}
from_checkpoints = []  # for each quick verdict: whether it passed over a part of the run
LEVELS = ("O0", "O2")


class Case:
    def __init__(self, level, path):
        self.level, self.path = level, path
        self.file = os.path.basename(path)
        stem, self.language = os.path.splitext(self.file)
        self.name = f"{stem}-{level}"
        self.directives = {name: [] for name in NAMES}
        with open(path) as source:
            for number, line in enumerate(source, 1):
                for scope, name, text in DIRECTIVE.findall(line):
                    assert name in NAMES, f"{path}:{number}: unknown directive @{name}"
                    if scope in ("", FAMILY, level):
                        self.directives[name].append(
                            f"{self.file}:{number}" if name.startswith("site") else text)

    def last(self, name, otherwise=None):
        return (self.directives[name] or [otherwise])[-1]

    def is_selected(self, position):
        """The full suite runs a case on every stack and level; the short one takes them in turn."""
        levels = LEVELS if self.directives["optimised"] else LEVELS[:1]
        if self.level not in levels:
            return False
        family = "openmpi" if self.language == ".py" else self.last("on")
        if family not in (None, FAMILY) or not re.search(os.environ.get("CASES", ""), self.file):
            return False
        if self.language == ".py" and os.environ["MPI"] != "openmpi":
            return False
        if self.language.lower() == ".f90" and not os.environ["MPIFC"]:
            return False
        if os.environ.get("TEST_FULL") == "1" or os.environ.get("CASES"):
            return True
        turn = family or ("openmpi", "mpich")[position % 2]
        level = levels[position // 2 % len(levels)]
        return (turn, level) == (FAMILY, self.level) and not self.directives["full"]

    def command(self, *arguments):
        program = [sys.executable, self.path] if self.language == ".py" else [f"./{self.name}"]
        return ["-n", self.last("ranks", "2"), *program, *arguments]

    def settings(self):
        stated = dict(word.split("=", 1) for text in self.directives["env"]
                      for word in shlex.split(text))
        may_deadlock = "deadlock" in self.last("expect", "deadlock")
        return {**(NO_GRACE if may_deadlock else {}), **HISTORY, **stated}

    def wrong_blame(self, findings):
        """For a fault whose symptom depends on timing: which finding blames the wrong rank?"""
        culprit, *partners = map(int, self.last("culprit").split())
        if not findings or findings[0]["severity"] == "note":
            return "there is no finding"
        for one in findings:
            if one["severity"] != "note" and culprit not in one["ranks"]:
                return f"{one['kind']} leaves out rank {culprit}"
            for cause in re.findall(r"(?:likely|possible) cause: (.*)", one["message"]):
                named = {int(rank) for ranks in re.findall(r"ranks? (\d[-\d, and]*)", cause)
                         for rank in re.findall(r"\d+", ranks)}
                accused = re.match(r"ranks? (.*) (went on|exited)", cause)
                if (named and culprit not in named or named - {culprit, *partners}
                        or accused and accused[1] != str(culprit)):
                    return f"this blames an innocent rank: {cause}"
        return None

    def complaint(self, findings):
        """Why these are not the findings that the source asks for, or None."""
        if not findings:
            return "there is no finding"
        first, wanted = findings[0], self.last("expect").split()
        if (first["severity"] not in wanted[0].split("|")
                or [first["kind"], *map(str, first["ranks"])] != wanted[1:]):
            return f"the first finding is not: {' '.join(wanted)}"
        needed = set(self.directives["site"])
        named = {site for site in first["sites"] if site.startswith(f"{self.file}:")}
        if not needed <= named <= needed | set(self.directives["site?"]):
            return f"its sites are {sorted(named)}, not {sorted(needed)}"
        for text in self.directives["also"]:
            if not any([one["severity"], one["kind"]] == text.split() for one in findings[1:]):
                return f"no later finding is: {text}"
        messages = "\n".join(finding["message"] for finding in findings)
        for pattern in self.directives["says"]:
            if not re.search(pattern, messages):
                return f"nothing says: {pattern}"
        for pattern in self.directives["never"]:
            if re.search(pattern, messages):
                return f"something says: {pattern}"
        return None


@contextlib.contextmanager
def launched(folder, command, settings):
    """A traced job that is ended on leaving the block. Its output goes to FOLDER.log."""
    environment = {**os.environ, "FITRACE_DIR": folder, **settings}
    library = os.environ["LIBFITRACE"]
    heap = f":{os.path.dirname(library)}/fitrace/libfitrace-heap.so"
    preload = ["env", f"LD_PRELOAD={library}{heap if 'FITRACE_CHECK' in settings else ''}"]
    with open(f"{folder}.log", "w") as log:
        job = subprocess.Popen(
            ["timeout", "-k", "5", str(LIMIT), *preload, os.environ["MPIRUN"], *command],
            env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    try:
        yield job
    finally:
        job.terminate()
        job.wait()


def diagnose(folder, starting=False):
    """The findings. A job that is `starting` may have no trace to read yet, which gives none."""
    done = subprocess.run(["fitrace", "diagnose", "--format", "json", folder],
                          capture_output=True, text=True, timeout=LIMIT)
    if starting and done.returncode == 2:
        return []
    assert done.returncode in (0, 1), f"diagnose ended with {done.returncode}: {done.stderr}"
    findings = json.loads(done.stdout)["findings"]
    assert done.returncode == any(one["severity"] == "error" for one in findings), \
        f"diagnose ended with {done.returncode} for {findings}"
    return findings


def hold(complaint, findings, folder):
    if complaint:
        shown = [f"{one['severity']} {one['kind']} {one['ranks']} {one['sites']}\n{one['message']}"
                 for one in findings]
        with open(f"{folder}.log", errors="replace") as log:
            raise AssertionError("\n".join([f"{folder}: {complaint}", *shown, log.read(1500)]))


def hold_quick_verdict(findings, folder, failed):
    """What the end of a run says, the whole run must say too; and first, if the job failed."""
    def told(some):
        return [{**one, "message": re.sub(r"\nthis happened .*", "", one["message"])}
                for one in some if one["severity"] != "note"]

    def claims(one):
        """The end of a run may be less sure of a pair."""
        return {line for line in one["message"].splitlines() if "the trace leaves open" not in line}

    def is_part(one, other):
        return ((one["kind"], one["severity"]) == (other["kind"], other["severity"])
                and set(one["ranks"]) <= set(other["ranks"]) and claims(one) <= claims(other))

    done = subprocess.run(["fitrace", "diagnose", "--quick", "--format", "json", folder],
                          capture_output=True, text=True, timeout=LIMIT)
    assert done.returncode in (0, 1), f"--quick ended with {done.returncode}: {done.stderr}"
    verdict = json.loads(done.stdout)
    quick, whole = told(verdict["findings"]), told(findings)
    from_checkpoints.append(verdict["from_checkpoints"] > 0)
    differs = (not all(any(is_part(one, other) for other in whole) for one in quick)
               or failed and quick[:1] != whole[:1])
    hold(differs and f"--quick differs from the whole run, which has {len(whole)} of these",
         whole + quick, folder)


def await_verdict(job, folder, judge):
    """Diagnoses a running job until the judge is content, so that a hang lasts no longer."""
    time.sleep(1)
    while True:
        over = job.poll() is not None
        findings = diagnose(folder, starting=not over)
        if over or not judge(findings):
            return hold(judge(findings), findings, folder)
        time.sleep(0.2)


def run_faulty(folder, command, judge, hangs, settings):
    """A hang must get the same verdict while it lasts and once it has been ended."""
    with launched(folder, command, settings) as job:
        if hangs:
            await_verdict(job, folder, judge)
        else:
            job.wait()
    findings = diagnose(folder)
    hold(judge(findings), findings, folder)
    hold_quick_verdict(findings, folder, hangs or job.returncode)
    return findings


def run_with_culprit(case):
    """The job may end by itself, or deadlock."""
    folder = f"{case.name}.faulty"
    with launched(folder, case.command(), case.settings()) as job:
        await_verdict(job, folder, lambda found: job.poll() is None and not any(
            re.match("(possible )?deadlock", one["message"]) for one in found))
    findings = diagnose(folder)
    hold(case.wrong_blame(findings), findings, folder)
    hold_quick_verdict(findings, folder, job.returncode)
    return findings


def run_correct(folder, command, settings):
    with launched(folder, command, settings) as job:
        status = job.wait()
    findings = diagnose(folder)
    hold(status and f"the correct program ended with {status}", findings, folder)
    unread = [one for one in findings if "damaged" in one["message"]]
    hold(unread and "its trace cannot be read in full", findings, folder)
    hold(any(one["severity"] != "note" for one in findings) and "a false alarm", findings, folder)
    return findings


def run_case(case):
    if case.last("culprit"):
        findings = run_with_culprit(case)
    else:
        assert case.last("expect"), f"{case.file} has no @expect"
        findings = run_faulty(f"{case.name}.faulty", case.command(), case.complaint,
                              bool(case.directives["hangs"]), case.settings())
    twin = f"{case.name}.correct"
    notes = run_correct(twin, case.command("correct"), case.settings())
    if case.directives["twin"]:
        hold_quick_verdict(notes, twin, False)
    hold(case.last("expect") and not case.complaint(notes) and "the twin gets the same note",
         notes, twin)
    for number, setting in enumerate(case.directives["twin"]):
        name, value = setting.split("=", 1)
        run_correct(f"{case.name}.{name}.{number}", case.command("correct"),
                    {**case.settings(), name: value})
    if os.environ.get("CASES"):
        print("\n".join(f"{one['severity']}: {one['message']}" for one in findings))


def run_all(work, items, name):
    """Most of a hang is a wait, so a few run at once. Exits with 1 if any fails."""
    def attempt(item):
        try:
            work(item)
        except AssertionError as error:
            print(f"FAILED {name(item)}: {error}", flush=True)
            return False
        print(f"passed {name(item)}", flush=True)
        return True

    assert items, "there is nothing to run"
    with ThreadPoolExecutor(int(os.environ.get("CASE_JOBS", 3))) as pool:
        passed = all(list(pool.map(attempt, items)))
    print(f"{sum(from_checkpoints)} of {len(from_checkpoints)} verdicts came from checkpoints")
    assert len(from_checkpoints) < 10 or any(from_checkpoints), "no verdict tested the checkpoints"
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    if sys.argv[1] == "select":
        print(*(f"{level}:{path}" for at, path in enumerate(sys.argv[2:]) for level in LEVELS
                if Case(level, path).is_selected(at)), sep="\n")
    else:
        cases = [Case(*word.split(":", 1)) for word in sys.argv[2:]]
        run_all(run_case, cases, lambda case: f"{case.file} at -{case.level}")

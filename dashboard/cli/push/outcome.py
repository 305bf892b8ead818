"""What a push comes to: its report, the one that it is compared with, and the verdict."""

from dataclasses import dataclass, replace

import msgspec

from dashboard.cli.push.answers import Accepted, Base, ScanState
from dashboard.cli.push.description import Description
from dashboard.cli.push.server import Server
from dashboard.cli.push.waiting import say, wait_for
from dashboard.cli.terminal import counted
from detector.config import Policy
from detector.errors import InputError
from detector.gate import Verdict, judge
from detector.report import Report


@dataclass
class Outcome:
    pushed: Description
    scan: Accepted
    report: Report
    base: Base | None
    # Its own report if there is no base: then nothing in it is new.
    base_report: Report
    # What came of scanning the base again, if that is worth telling.
    rescan_note: str = ""

    def verdict(self, policy: Policy) -> Verdict:
        verdict = judge(self.base_report, self.report, policy)
        if self.base is None:
            verdict.summary = "Not compared."
        verdict.notes[:0] = filter(None, [self.caveat, self.rescan_note])
        return verdict

    @property
    def caveat(self) -> str:
        """Why the comparison may not show just this change."""
        if self.base is None and self.scan.on_default_branch:
            return "There is no earlier scan of the default branch to compare with."
        if self.base is None:
            return (
                "The server has no scan of the default branch, so nothing can be compared or judged. "
                "Push that branch, or if this is it, name it with --default-branch."
            )
        merge_base = self.pushed.merge_base
        if self.scan.on_default_branch or self.base.relation == "merge-base":
            return ""
        if self.base.relation == "ancestor" and not merge_base:
            return ""
        cause = f"The server has no scan of the merge base {merge_base[:10]}"
        cause = cause if merge_base else "The server has no scan of a commit that this clone knows as an ancestor"
        return f"{cause}, so some changes may be the default branch's own. Merge or rebase to see only yours."

    def lines(self) -> list[str]:
        scan, base = self.scan, self.base
        lines = [f"Scan {scan.id} found {counted(len(self.report.tests), 'test')}: {scan.url}"]
        if base:
            name = " at ".join(filter(None, (base.ref or "the default branch", (base.commit or "")[:10])))
            which = "the merge base" if base.relation == "merge-base" and not scan.on_default_branch else ""
            lines.append(f"Compared with {name} ({which or f'scan {base.id}'}): {base.compare_url}")
        return lines


def outcome_of(server: Server, scan: Accepted, pushed: Description) -> Outcome:
    report = _awaited_report(server, scan)
    base = next((each for each in scan.bases if wait_for(server, each.id).status == "done"), None)
    return Outcome(pushed, scan, report, base, server.report(base.id) if base else report)


def judged(server: Server, outcome: Outcome, policy: Policy, config: str) -> tuple[Outcome, Verdict]:
    """Old debt looks new beside a base that was scanned under other conventions, or by an earlier release."""
    verdict = outcome.verdict(policy)
    if verdict.passed or (base := outcome.base) is None:
        return outcome, verdict
    say("Scanning the base again, as this push was scanned, to be sure that the debt is new.")
    try:
        rescan = server.rescan_base(outcome.scan.id, base.id, config)
        report = _awaited_report(server, rescan)
    except InputError as error:
        note = f"The base could not be scanned again, so debt that a new convention uncovers counts as new. {error}"
        outcome = replace(outcome, rescan_note=note)
    else:
        if report == outcome.base_report:
            return outcome, verdict
        note = "The base was scanned under other conventions or by another release, so it was scanned again."
        base = msgspec.structs.replace(base, id=rescan.id, compare_url=rescan.compare_url)
        outcome = replace(outcome, base=base, base_report=report, rescan_note=note)
    return outcome, outcome.verdict(policy)


def _awaited_report(server: Server, scan: ScanState) -> Report:
    state = wait_for(server, scan.id)
    if state.status != "done":
        cause = f"Scan {scan.id} failed. {state.error}" if state.error else f"Scan {scan.id} was cancelled."
        raise InputError("scan-failed", server.shown(cause), f"See {server.shown(scan.url)}")
    return server.report(scan.id)

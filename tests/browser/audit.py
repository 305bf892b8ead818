"""What axe-core and a phone's width find wrong with the page that a tab shows."""

from axe_playwright_python.sync_playwright import Axe

DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 375, "height": 800}
GRAVE = ("serious", "critical")
# What the theme and the width can change.
CONTRAST_RULES = ["color-contrast", "link-in-text-block"]
NARROW_RULES = ["scrollable-region-focusable", "button-name", "link-name"]


def faults_of(page):
    page.evaluate("document.querySelectorAll('main details').forEach(details => details.open = true)")
    faults = _violations(page, "light")
    page.emulate_media(color_scheme="dark")
    faults += _violations(page, "dark", CONTRAST_RULES)
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(PHONE)
    faults += _violations(page, "phone", NARROW_RULES)
    if excess := page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"):
        faults.append(f"phone: the page is {excess} pixels too wide")
    page.set_viewport_size(DESKTOP)
    return faults


def _violations(page, view, rules=None):
    # Colours between two themes would give chance results.
    page.evaluate("document.getAnimations().forEach(animation => animation.cancel())")
    options = {"resultTypes": ["violations"]} | ({"runOnly": rules} if rules else {})
    return [
        f"{view}: {violation['id']} in {len(violation['nodes'])} places, first {violation['nodes'][0]['html'][:200]}"
        for violation in Axe().run(page, options=options).response["violations"]
        if violation["impact"] in GRAVE
    ]

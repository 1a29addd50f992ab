"""`charsmith demo` as a process, and a visitor to its page."""

import asyncio
import os
import re
import shutil
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_STAY_LOCAL = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_PATIENCE_SECONDS = 60
_UNTIL_READY = "async () => { while (!simcordPreview.ready) await new Promise(requestAnimationFrame) }"


async def launch(*arguments):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.cli", "demo", "--no-browser", *map(str, arguments)),
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )


@asynccontextmanager
async def demo(*arguments):
    """Gives the page's address. SIGTERM must then end the process cleanly, with nothing in its log."""
    process = await launch(*arguments)
    try:
        line = await asyncio.wait_for(process.stdout.readline(), _PATIENCE_SECONDS)
        assert line, (await process.stderr.read()).decode()
        yield re.search(r"http://127\.0\.0\.1:\S+", line.decode())[0]
        process.terminate()
        _, log = await asyncio.wait_for(process.communicate(), _PATIENCE_SECONDS)
        assert (process.returncode, log.decode()) == (0, "")
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


@asynccontextmanager
async def visitor():
    expect.set_options(timeout=_PATIENCE_SECONDS * 1000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_STAY_LOCAL)
        try:
            yield Visitor(await browser.new_page(viewport={"width": 1280, "height": 1000}))
        finally:
            await browser.close()


class Visitor:
    """Each action takes a phrase that the newest message must then show."""

    def __init__(self, page):
        self.page = page
        self.newest = page.locator("#channel-message-list > :last-child")

    async def sees(self, phrase):
        await expect(self.newest).to_contain_text(phrase)
        await self._settled()

    async def _settled(self):
        await asyncio.wait_for(self.page.evaluate(_UNTIL_READY), _PATIENCE_SECONDS)

    async def open(self, url):
        await self.page.goto(url)
        await self.sees("simulated Discord")

    async def become(self, name):
        await self.page.locator("#viewer-picker").select_option(label=name)
        await self._settled()

    async def run(self, command, phrase, **options):
        page = self.page
        await page.locator("#channel-composer-input").fill(f"/{command}")
        await page.locator(".command-entry").filter(has=page.get_by_text(f"/{command}", exact=True)).click()
        await expect(page.locator(".command-chip")).to_be_visible()
        for name, value in options.items():
            box = page.locator(f".command-option-input[data-option={name}]")
            if not await box.count():
                if not await page.locator(".command-suggestion-ellipsis").count():
                    await page.locator(".command-ghost").click()
                await page.locator(".command-suggestion-label").get_by_text(name, exact=True).click()
            await box.fill(value)
        await page.locator("#send-message").click()
        await self.sees(phrase)

    async def press(self, label, phrase):
        await self.newest.get_by_role("button", name=label, exact=True).click()
        await self.sees(phrase)

    async def pick(self, label, phrase, menu=""):
        """`menu` is part of a placeholder, which a menu shows only while nothing is picked in it."""
        menus = self.page.locator("#channel-message-list").get_by_role("combobox")
        await (
            menus.filter(has_text=menu).last if menu else self.newest.get_by_role("combobox").first
        ).click()
        await self._option(label).click()
        await self.sees(phrase)

    async def tick(self, labels, phrase):
        """Several options of the first menu."""
        await self.newest.get_by_role("combobox").first.click()
        for label in labels:
            await self._option(label).click()
        await self.newest.get_by_role("button", name="Apply").click()
        await self.sees(phrase)

    def _option(self, label):
        return self.page.locator(".select-option .option-label:visible").filter(has_text=label).first

    async def type_scores(self, scores, phrase):
        await self.newest.get_by_role("button", name="Type scores").click()
        form = self.page.locator("#modal-root")
        await form.get_by_role("textbox").fill(scores)
        await form.get_by_role("button", name="Submit").click()
        await self.sees(phrase)


class Phone:
    """The bottom of a chat on a 360 x 640 screen, which is what Discord keeps in view."""

    def __init__(self, page, preview):
        self.page, self.preview = page, preview
        self.newest = page.locator("#channel-message-list > :last-child")

    async def out_of_view(self, *phrases):
        """The phrases, each at its lowest place, and the controls below the first, that are out of view."""
        await self.preview.refresh()
        await self.page.goto("about:blank")
        await self.page.goto(self.preview.url)
        await self.page.evaluate(_UNTIL_READY)
        return await self.newest.evaluate(_OUT_OF_VIEW, list(phrases))


_OUT_OF_VIEW = """(message, phrases) => {
    document.querySelector("#history-older").style.display = "none";  // the preview's own, in a long chat
    const chat = document.querySelector("#channel-timeline");
    chat.scrollTop = chat.scrollHeight;
    const view = chat.getBoundingClientRect();
    const inView = (box) =>
        box.top >= view.top && box.bottom <= view.bottom && box.left >= view.left && box.right <= view.right;

    const letters = [];
    const texts = document.createTreeWalker(message, NodeFilter.SHOW_TEXT);
    let shown = "";
    while (texts.nextNode()) {
        if (!texts.currentNode.parentElement.checkVisibility()) continue;  // such as a closed menu's options
        shown += texts.currentNode.data;
        for (let at = 0; at < texts.currentNode.length; at++) letters.push([texts.currentNode, at]);
    }
    const boxOf = (phrase) => {
        const start = shown.lastIndexOf(phrase);
        if (start < 0) throw new Error(`no "${phrase}" in: ${shown}`);
        const range = document.createRange();
        const [lastNode, lastAt] = letters[start + phrase.length - 1];
        range.setStart(...letters[start]);
        range.setEnd(lastNode, lastAt + 1);
        return range.getBoundingClientRect();
    };

    const hidden = phrases.filter((phrase) => !inView(boxOf(phrase)));
    for (const control of message.querySelectorAll("button, [role=combobox]")) {
        const box = control.getBoundingClientRect();
        if (box.height && box.top >= boxOf(phrases[0]).top && !inView(box)) hidden.push(control.textContent);
    }
    return hidden;
}"""


@asynccontextmanager
async def phone(panel):
    """Looks at the thread or channel that holds a panel, as the person who has it."""
    table = panel.person.table
    (place,) = [each for each in (table.channel, *table.channel.threads) if each.id == panel.channel_id]
    screen = {"layout": "channel", "display": "fixed", "width": 360, "height": 640}
    async with visitor() as you, table.env.preview(place, viewers=[panel.person.actor], **screen) as preview:
        # The preview's own toolbar and margins go around the screen.
        await you.page.set_viewport_size({"width": 400, "height": 840})
        yield Phone(you.page, preview)

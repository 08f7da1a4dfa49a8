import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { BrowserContext } from "playwright-core";
import { Tab, withBrowser } from "./support/browser.js";
import { connect, PASSWORD, register, signIn } from "./support/clients.js";
import { FaultyNetwork } from "./support/faulty-network.js";
import { type Endpoint, startServer } from "./support/server.js";
import { until } from "./support/until.js";

const ELSEWHERE = "Ada is signed in on another tab or device";

async function adaSignedIn(t: TestContext, browser: BrowserContext, at: Endpoint): Promise<Tab> {
  (await register(t, at, "Ada")).close();
  const tab = await Tab.open(browser, at);
  await tab.signIn("Ada");
  return tab;
}

/** Closes a tab and opens another, as a user who comes back later does. */
async function comeBack(tab: Tab): Promise<Tab> {
  const { origin } = new URL(tab.page.url());
  const later = await Tab.open(tab.page.context(), `${origin}/icon.svg`);
  await tab.page.close();
  await until(() => later.page.evaluate(async () => (await navigator.locks.query()).held?.length === 0));
  await later.page.goto(origin);
  return later;
}

async function seesSignedOut(tab: Tab): Promise<void> {
  await tab.page.getByLabel("Your name").waitFor();
  assert.equal(await tab.savedLogin(), null);
  assert.equal(await tab.button("Continue as Ada").count(), 0);
}

test("a guest registers from its room, and keeps its seat and its record", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const lin = await register(t, server, "Lin");
    const tab = await Tab.open(browser, server);
    const room = await tab.createRoom("Visitor");
    await lin.call("room.join", { room });
    await lin.call("room.ready", {});
    await tab.press("Ready");
    await tab.confirm("Resign");
    await tab.sees("You lose");

    await tab.follow("Visitor (guest)");
    await tab.sees("Playing as a guest");
    await tab.follow("Create an account");
    await tab.sendCredentials("LIN");
    await tab.sees("That name is taken.");
    await tab.sendCredentials("Ada", "short");
    await tab.sees("A password needs at least 8 characters");
    await tab.sendCredentials("Ada");
    await tab.sees(`Room ${room}`);

    await tab.follow("Ada");
    await tab.sees("Registered player");
    await tab.sees("vs Lin");
    await tab.press("Sign out");
    await tab.sees("Leave your room first.");
  }));

test("an invitation waits while its guest signs in, and a wrong password is explained", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    await register(t, server, "Ada");
    const lin = await signIn(t, server, "Lin");
    await lin.call("room.create", { game: "gomoku", room: "den" });
    const tab = await Tab.open(browser, server, "?room=den");
    await tab.follow("Sign in");
    await tab.sendCredentials("Ada", "not the password");
    await tab.sees("Wrong name or password.");
    await tab.sendCredentials("ada");
    await tab.sees("You are invited to room den");
    await tab.press("Join");
    assert.equal((await until(() => lin.room?.seats[1])).name, "Ada");
  }));

test("a later visit is signed in, and back in its seat", (t) =>
  withBrowser({}, async (browser) => {
    const tab = await adaSignedIn(t, browser, await startServer(t));
    await tab.createRoom();
    const invitation = await tab.invitationLink();
    const later = await comeBack(tab);
    assert.equal(await later.invitationLink(), invitation);
    await later.press("Leave");
    await later.sees("Playing as Ada");
  }));

test("without Stay signed in, only the tab is signed in", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    await register(t, server, "Ada");
    const tab = await Tab.open(browser, server, "?page=sign-in");
    await tab.page.getByLabel("Stay signed in").uncheck();
    await tab.sendCredentials("Ada");
    await tab.sees("Playing as Ada");
    await tab.page.reload();
    await tab.sees("Playing as Ada");
    await seesSignedOut(await comeBack(tab));
  }));

test("a second tab plays against the signed-in first, as a guest", (t) =>
  withBrowser({}, async (browser) => {
    const ada = await adaSignedIn(t, browser, await startServer(t));
    await ada.createRoom();
    const lin = await Tab.open(browser, await ada.invitationLink());
    await lin.sees("Continue as Ada");
    await lin.fill("Your name", "Lin");
    await lin.press("Join");
    await lin.press("Ready");
    await ada.press("Ready");
    await ada.place("H8");
    await lin.place("H9");
    await ada.seesPoint("H9, White, last move");
  }));

test("Continue as moves the account and its seat to a second tab, and the first can take them back", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const first = await adaSignedIn(t, browser, server);
    await first.createRoom();
    const invitation = await first.invitationLink();
    const second = await Tab.open(browser, server);
    await second.press("Continue as Ada");
    assert.equal(await second.invitationLink(), invitation);
    await first.sees(ELSEWHERE);

    await first.press("Play here");
    await second.sees(ELSEWHERE);
    await first.press("Leave");
    await first.sees("Playing as Ada");
  }));

test("without Web Locks, as over HTTP on a LAN, the saved login is used only when asked for", (t) =>
  withBrowser({}, async (browser) => {
    await browser.addInitScript("delete Navigator.prototype.locks");
    const server = await startServer(t);
    const first = await adaSignedIn(t, browser, server);
    const second = await Tab.open(browser, server);
    await second.press("Continue as Ada");
    await second.sees("Playing as Ada");
    await first.sees(ELSEWHERE);
  }));

test("a tab replaced by another device says so, and asks for the password if it has no saved login", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const tab = await Tab.open(browser, server, "?page=register");
    await tab.page.getByLabel("Stay signed in").uncheck();
    await tab.sendCredentials("Ada");
    await tab.sees("Playing as Ada");
    await connect(t, server).call("auth.login", { name: "Ada", password: PASSWORD });
    await tab.sees(ELSEWHERE);
    await tab.press("Play here");
    await tab.sendCredentials("Ada");
    await tab.sees("Playing as Ada");
  }));

test("a tab whose session ran out while it was offline signs itself in again", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t, { "room.seat_hold_ms": 50 });
    const network = await FaultyNetwork.to(t, server);
    const tab = await adaSignedIn(t, browser, network);
    const lin = await signIn(t, server, "Lin");
    await lin.call("room.create", { game: "gomoku" });
    await tab.page.getByRole("listitem").getByRole("button", { name: "Join" }).click();
    await tab.sees("Ready when you are");

    network.cut();
    await until(() => lin.room?.seats[0] && lin.room.seats[1] === null);
    network.restore();
    await tab.press("Back to the lobby");
    await tab.sees("Playing as Ada");
  }));

test("signing out forgets the login, and the server refuses its token", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const tab = await adaSignedIn(t, browser, server);
    const token = new URLSearchParams((await tab.savedLogin()) ?? "").get("token") ?? assert.fail("no token is saved");
    await tab.follow("Ada");
    await tab.press("Sign out");
    await seesSignedOut(tab);
    await assert.rejects(connect(t, server).call("auth.token", { token }), { code: "bad_credentials" });
  }));

test("a saved login that was revoked elsewhere is dropped", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const tab = await adaSignedIn(t, browser, server);
    const phone = connect(t, server);
    await phone.call("auth.login", { name: "Ada", password: PASSWORD });
    await phone.call("auth.logout", { everywhere: true });
    await seesSignedOut(await comeBack(tab));
  }));

test("a change of password needs the old one, and this browser stays signed in", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const tab = await adaSignedIn(t, browser, server);
    await tab.follow("Ada");
    await tab.page.getByText("Change password").click();
    await tab.fill("Current password", "not the password");
    await tab.fill("New password", "battery staple");
    await tab.press("Save the password");
    await tab.sees("That is not your password.");
    await tab.fill("Current password", PASSWORD);
    await tab.press("Save the password");
    await tab.sees("The password is changed.");

    await (await comeBack(tab)).sees("Playing as Ada");
    await connect(t, server).call("auth.login", { name: "Ada", password: "battery staple" });
  }));

test("deleting the account needs its password, and frees the name", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const tab = await adaSignedIn(t, browser, server);
    await tab.follow("Ada");
    await tab.page.getByText("Delete account").click();
    await tab.fill("Password", "not the password");
    await tab.press("Delete for good");
    await tab.sees("That is not your password.");
    await tab.fill("Password", PASSWORD);
    await tab.press("Delete for good");
    await seesSignedOut(tab);
    await tab.page.goBack();
    await tab.sees("There is no such player.");
    await register(t, server, "Ada");
  }));

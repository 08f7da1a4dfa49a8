import { Client } from "@parlor/client";
import { render } from "preact";
import { loadLogin } from "./account/saved-login.js";
import { invitedRoom, serverAddress } from "./address.js";
import { App } from "./app.js";
import { LanguageProvider } from "./i18n/language.js";
import { SlowSocket } from "./slow-socket.js";
import { tabStorage } from "./storage.js";
import { NoticeProvider } from "./ui/notices.js";
import { clientVersion } from "./version.js";

// A saved login comes before a guest, and an invitation asks who is to take it up.
const restoreGuest = loadLogin() === null && invitedRoom() === null;
const client = new Client(serverAddress(), {
  storage: tabStorage,
  restoreGuest,
  WebSocket: SlowSocket,
  version: clientVersion(),
});

render(
  <LanguageProvider>
    <NoticeProvider>
      <App client={client} />
    </NoticeProvider>
  </LanguageProvider>,
  document.body,
);

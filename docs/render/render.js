// Draws the bot's real message payloads at phone width. Run it with `npm run pictures`, and have chromium on the PATH or in CHROMIUM.
import { execFileSync } from 'node:child_process';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { chromium } from 'playwright-core';
import { PICTURES, PROOFS } from './scenes.js';

// This folder is a package of its own, so psibot's subpath imports do not reach it.
const built = (module) => import(pathToFileURL(`dist/src/${module}.js`));
const { openTable } = await built('bin/wiring');
const { payloadOf } = await built('discord/payloads');
const { say } = await built('terminal/say');

const PHONE_WIDTH = 390;
const BUTTON_TYPES = { 1: 'primary', 2: 'secondary', 4: 'destructive' };
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The few kinds of Markdown that the bot writes. */
function html(markdown) {
  return markdown
    .replace(/\\(.)|([<>&])/g, (_, escaped, raw) => `&#${(escaped ?? raw).codePointAt(0)};`)
    .replace(/\*\*(.+?)\*\*/g, '<strong>$1</strong>')
    .replace(/\*(.+?)\*/g, '<em>$1</em>')
    .replace(/`(.+?)`/g, '<discord-code embed>$1</discord-code>')
    .replaceAll('\n', '<br>');
}

function messageHtml(message) {
  // A terminal lists every button, and Discord shows only some.
  const folded = message.shown?.map((label) => ({
    label,
    style: message.buttons.find((one) => one.label.startsWith(label))?.style,
  }));
  const { embeds, components } = payloadOf({ ...message, buttons: folded ?? message.buttons }, new Map());
  const [{ title = '', description = '', color, footer }] = embeds;
  const button = ({ style = 2, label, placeholder }) =>
    `<discord-button type="${BUTTON_TYPES[style]}">${html(label ?? `${placeholder} ⌄`)}</discord-button>`;
  const rows = components.map(
    (row) => `<discord-action-row>${row.components.map(button).join('')}</discord-action-row>`,
  );
  return `<discord-message author="psibot" bot avatar="avatar" timestamp="Today" style="padding-right:12px" ${message.private ? 'ephemeral' : ''}>
    <discord-embed slot="embeds" color="#${color.toString(16)}" embed-title="${html(title)}">
      <discord-embed-description slot="description">${html(description)}</discord-embed-description>
      ${footer ? `<discord-embed-footer slot="footer" style="overflow-wrap:anywhere">${html(footer.text)}</discord-embed-footer>` : ''}
    </discord-embed>
    <discord-attachments slot="components">${rows.join('')}</discord-attachments>
  </discord-message>`;
}

function messagesIn(lines) {
  const table = openTable(':memory:', console.error, 'readme');
  return lines.flatMap((line) => {
    const { reply } = say(table, line.replace(/^!/, ''));
    return line.startsWith('!') ? reply.messages.map(messageHtml) : [];
  });
}

const [library] = buildSync({
  stdin: { contents: "import '@skyra/discord-components-core'", resolveDir: here('.') },
  bundle: true,
  write: false,
}).outputFiles;
const AVATAR = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><rect width="40" height="40" fill="#5865f2"/><text x="20" y="28" font-size="24" fill="white" text-anchor="middle">Ψ</text></svg>`;
const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });

async function draw(lines, columns, path) {
  const page = await browser.newPage({
    viewport: { width: PHONE_WIDTH * columns, height: 100 },
    deviceScaleFactor: columns === 1 ? 2 : 1,
    offline: true,
  });
  const cards = messagesIn(lines).map(
    (message) => `<discord-messages style="break-inside:avoid;border:0">${message}</discord-messages>`,
  );
  await page.setContent(
    `<!doctype html><body style="margin:0;background:#36393e;columns:${columns};column-gap:0">${cards.join('')}</body>`,
  );
  await page.addScriptTag({
    content: `$discordMessage = { avatars: { avatar: 'data:image/svg+xml,${encodeURIComponent(AVATAR)}' } };\n${library.text}`,
  });
  await page.screenshot({ path, fullPage: true });
}

for (const [name, lines] of Object.entries(PICTURES)) await draw(lines, 1, here(`../images/${name}.png`));
for (const [name, lines] of Object.entries(PROOFS)) await draw(lines, 4, here(`proofs/${name}.png`));
await browser.close();

import { flag, text, unlisted } from '#commands/lib/options';
import { button, type Card, type Content, declared, newcomerButtons, type System, sections } from '#table';
import {
  GameContext,
  type Listing,
  type LobbyCommand,
  labelled,
  lobbyCommand,
  type RequestContext,
  startButtons,
} from '#table/privileged';
import { bold, code, lookUp } from '#text';

const HELP = declared<{ all: boolean }>('help');

const VERBS = '/activate, /maintain, /resist and /recover run psionics and rest';

const GUIDES = {
  'psibot runs your psionics': [
    '/game start begins a game here, with you as its GM',
    '/game import brings in one that was exported',
  ],
  'First, a character': [
    '/character sample gives you a ready-made psychic',
    '/character paste reads a sheet of your own',
    '/act then does the rest from menus',
    VERBS,
  ],
  'Playing your psychic': [
    '/act does it all from menus: powers, skills, upkeep and rest',
    '/activate uses a power by name',
    '/maintain keeps it going, and /drop ends it',
    '/resist fights off strain or another mind, and /recover rests',
    '/check rolls a skill',
    '/undo takes back a slip. For a roll, ask the GM',
  ],
  'Playing your character': [
    '/act does it all from menus: skills, attacks and rest',
    '/check rolls a skill by name',
    '/character show has your sheet',
    VERBS,
    '/undo takes back a slip. For a roll, ask the GM',
  ],
  'Running the game': [
    '/act has your next step: it asks for rolls, awards points and plays any NPC',
    '/character paste reads a stat block, and /character SYSTEM takes the numbers',
    '/game board posts a party board',
    '/time ends the round, or lets a span pass, as for:1h',
    '/fight start runs a fight, as with:3 guards',
    '/fix corrects a roll, and /undo takes one back',
  ],
  'In a fight': [
    '/act plays your turn from menus',
    '/attack does the same by name',
    VERBS,
    '/fight pass ends your turn unused',
    '/status shows who is awaited',
    '/recap shows what you missed',
  ],
  'Running a fight': [
    '/attack or /act plays the awaited NPCs',
    '/fight next skips them, or starts the next round',
    '/damage and /condition apply your rulings',
    '/fix corrects a roll, and /undo takes one back',
    '/fight end finishes it',
  ],
};

function guideFor({ view, isGm, userId }: GameContext): keyof typeof GUIDES {
  if (isGm) return view.fight ? 'Running a fight' : 'Running the game';
  const own = view.characters.filter((one) => one.owner === userId);
  if (own.length === 0) return 'First, a character';
  if (view.fight) return 'In a fight';
  const isPsychic = own.some(({ sheet }) => view.system.wording.powers?.isPsychic(sheet));
  return isPsychic ? 'Playing your psychic' : 'Playing your character';
}

function guide(context: RequestContext): Content {
  const game = GameContext.ifReadable(context, 'channel');
  const title = game ? guideFor(game) : 'psibot runs your psionics';
  const lines = GUIDES[title].map((line) => line.replace('SYSTEM', game?.view.system.id ?? ''));
  const first = game && title === 'First, a character' ? newcomerButtons(game.view.system) : [];
  const all = button('All commands', HELP, { all: true }, { reuse: 'always' });
  return {
    card: { title, tone: 'info', lines: sections(lines, ['/help with command: explains any one, and /rules a rule.']) },
    buttons: [...(context.game ? first : startButtons(context.systems)), all],
  };
}

function isHere({ game }: RequestContext, { system }: { system?: System }): boolean {
  return !system || !game || system.id === game.system;
}

function everyCommand(context: RequestContext, listings: readonly Listing[], groupNames: readonly string[]): Card {
  const here = listings.filter(({ examples }) => examples.some((example) => isHere(context, example)));
  const single = here
    .filter(({ name }) => !name.includes(' '))
    .map(({ name, description, gmOnly }) => `/${name} ${description}${gmOnly ? ' (GM)' : ''}`);
  const groups = groupNames.map((group) => {
    const names = here.filter(({ name }) => name.startsWith(`${group} `)).map(({ name }) => `/${name}`);
    return [names.sort().join(' · ')];
  });
  return { title: 'All commands', tone: 'info', lines: sections(single, ...groups) };
}

function explain(context: RequestContext, { name, description, gmOnly, options, examples }: Listing): Card {
  const listed = options.filter((option) => isHere(context, option));
  const optionLines = listed.map((option) => {
    const meaning = context.game ? option.description : labelled(option);
    const values = option.enum ? `: ${option.enum.join(', ')}` : '';
    return `${bold(option.name)}${option.required ? ' (required)' : ''} ${meaning}${values}`;
  });
  const shown = new Set(examples.filter((example) => isHere(context, example)).map(({ line }) => code(line)));
  const lines = sections([`/${name}${gmOnly ? ' is for the GM.' : ''}`], [...shown], optionLines);
  return { title: description, tone: 'info', lines };
}

export function helpCommand(listings: readonly Listing[], groupNames: readonly string[]): LobbyCommand {
  return lobbyCommand({
    ...HELP,
    description: 'See the commands that you need now, or have one explained',
    examples: ['/help', '/help command:activate'],
    options: { command: text('The command to explain'), all: unlisted(flag('List every command')) },
    suggest: { command: () => listings },
    run(context, { command, all }) {
      if (!command) return { private: all ? { card: everyCommand(context, listings, groupNames) } : guide(context) };
      const listing = lookUp(listings, command.replace(/^\//, ''), { what: 'command' });
      return { private: { card: explain(context, listing) } };
    },
  });
}

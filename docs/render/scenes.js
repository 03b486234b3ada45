// Each scene is a list of terminal lines. A line that starts with ! is shown, and the rest only set it up.

const TORG = [
  '/game start system:torg',
  '/game settings typed-dice:true',
  '/character torg name:Guard mind:9 manipulation:14 resistance:11 npc:true',
  '/power torg name:Daze difficulty:8 strain:5',
  '@ana /character sample',
  '@ben /character sample',
];
const ALTERNITY = [
  '/game start system:alternity',
  '/game settings typed-dice:true',
  '@ana /character sample name:Ilse',
  '@ben /character sample name:Kell',
];

/** These go in the README. */
export const PICTURES = {
  fight: [
    '/game start system:torg',
    '/game settings typed-dice:true',
    '@ana /character sample',
    '@ana /skill name:fire combat value:12',
    '@ana /weapon name:Pistol',
    '!/fight start with:3 guards',
    '!@ana /attack target:Guard 1 dice:16',
  ],
  deck: [
    '/game start system:torg',
    '/game settings deck:true hand:0 typed-dice:true',
    '@ana /character sample',
    '@ana /skill name:fire combat value:10',
    '@ana /weapon name:Pistol',
    ...['Action', 'Haste', 'Hero'].map((card) => `/deck give character:Mara card:${card}`),
    '/fight start with:1 guard first:heroes heroes-get:none villains-get:none',
    '@ana /fight do what:other',
    '@ana /deck pool card:Action',
    '/fight pass',
    '!/fight next first:heroes heroes-get:flurry villains-get:none',
    '!@ana /attack target:Guard 1 dice:7',
  ],
  act: [...ALTERNITY, '@ana /act', '@ana pick Contact', '!@ana pick Kell'],
  board: [
    ...TORG,
    '@ana /activate power:Cloud Mind effect:13 dice:16',
    '@ben /activate power:Awareness hold:true dice:15',
    '/time for:3',
    '@ana /maintain',
    '!/game board',
  ],
};

/** These are for looking over every kind of card. */
export const PROOFS = {
  welcome: [
    '!/status',
    '!/game start system:torg',
    '!@ana press Sample psychic',
    '!/help',
    '!/help command:activate',
    '!/rules topic:strain',
    '!/game settings',
  ],
  torg: [
    ...TORG,
    '!@ana /odds power:Cloud Mind target:Teo effect:15',
    '@ana /activate power:Cloud Mind target:Teo dice:4',
    '!@ana press Possibility dice:6',
    '!@ben press Defend dice:19',
    '!@ana /maintain for:2m',
    '!@ben /activate power:Levitation effect:23 dice:15',
    '!@ben press Go ahead',
    '!/activate power:Daze target:Mara dice:19',
    '!@ana /activate power:Awareness secret:true dice:19',
    '!/time for:5m powers:keep',
    '!/undo',
    '!/log',
  ],
  fight: [
    ...ALTERNITY,
    '!/fight start with:3 guards dice:4 9 15 12 18',
    '!@ana /help',
    '!@ana /activate power:Mind Blast target:Guard 1 dice:5 4',
    '!/attack target:Kell dice:7 2 3',
    '!@ben /recap',
    '!/time',
    '!/game board',
    '!/fight end',
  ],
  alternity: [
    ...ALTERNITY,
    '!@ana /character show',
    '!@ana /activate power:Contact target:Kell steps:1 dice:9 6',
    '!@ana press Last Resort',
    '!@ben /resist dice:15 2',
    '@ana press Keep up',
    '!/time for:1m',
    '!@ben /character adjust pp:1 fatigue:4 reason:Drained by the artefact',
    '!@ben /activate power:Telepathy',
    '!@ana /recover for:6h',
    '!@ana /learn name:Suggest',
    '!/status',
    '!/dice stats',
    '!/dice reveal',
  ],
};

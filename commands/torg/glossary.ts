export const glossary: Record<string, string> = {
  DN: 'The difficulty number, which your skill plus the die’s bonus must reach. An activation must beat it, unless the GM lets ties succeed.',
  Listed:
    'A power’s DN before your own axiom moves it. Each point by which your Social axiom (Tech, for Kinesis) is above the power’s takes 1 off, and each point below adds 1.',
  Axiom: 'How far your world has come in one field, such as Social or Tech. A power is easier where its axiom is high.',
  'Time value':
    'Torg’s number for a length of time: 9 is a minute, and 18 an hour. A higher one takes more off the DN.',
  'Marked K':
    'K and O are the two halves of a knockout. Alone, a K does nothing, but with an O you are unconscious. It clears after half an hour of rest.',
  'Marked O':
    'K and O are the two halves of a knockout. Alone, an O does nothing, but with a K you are unconscious. It clears after a minute of rest.',
  Penalty: 'What strain has worn off your resistance. Each minute with no power active takes 1 off it.',
  Shock: 'Damage that knocks you out when it reaches the limit beside it. A minute of rest removes 1.',
  'House numbers': 'A DN and a strain of psibot’s own, for a power whose real ones were never published.',
  Possibility: 'Spends a Possibility to add another die to your roll. That die counts as 10 or more.',
  Defend: 'Rolls your defence, in place of standing still. In a fight it takes your turn.',
  'Buy off': 'Spends a Possibility to shrink the hit that you have just taken.',
  'Card or Up': 'Adds a die for free. Press it if you play such a card from your real hand, or the GM has said “Up”.',
  '+3 card': 'Adds 3 to the roll. Press it if you play such a card from your real hand.',
  'Hero card': 'Acts as one more Possibility. Press it if you play that card from your real hand.',
  'Hero card on the hit':
    'Plays a Hero card from your real hand to shrink the damage that you took, and not on your roll.',
};

export const glossary: Record<string, string> = {
  PP: 'Psionic energy points. Each try at a power costs some, and rest brings them back.',
  Step: 'One notch of difficulty. Steps above 0 add a die to your d20, and steps below 0 take one off. Low is good.',
  Score:
    'In “vs 12/6/3”, a roll of 12 or less is an Ordinary success, 6 or less a Good one, and 3 or less an Amazing one.',
  'Hidden steps':
    'An NPC’s Will, cover or the like adds a die to your d20, or takes one off. That die would give away its numbers, so only the GM sees it.',
  'Keep up': 'Agrees to pay for a power until it ends. Without that, it lapses once its free time is over.',
  'Last Resort': 'Spends a point to make your own check one degree better, or a hit on you one degree weaker.',
};

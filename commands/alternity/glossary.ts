export const glossary: Record<string, string> = {
  PP: 'Psionic energy points. A try at a power costs 1, or 2 without a rank in it, or 3 on a Critical Failure. Rest brings them back.',
  Step: 'One notch of difficulty. Steps above 0 add a die to your d20, and steps below 0 take one off. Low is good.',
  Score:
    'In “vs 12/6/3”, a roll of 12 or less is an Ordinary success, 6 or less a Good one, and 3 or less an Amazing one.',
  Feat: 'A roll on a bare ability, such as Will, with no skill behind it. It is one step harder.',
  'Broad skill':
    'A whole field, such as Athletics. To try one of its specialties with no rank in that is one step harder.',
  'Action check': 'The roll that says how early in a round you act.',
  Phase:
    'A round has four, in this order: Amazing, Good, Ordinary and Marginal. A failed action check acts in the last.',
  Durability: 'How much damage you can take, as stun, wounds, mortal damage and fatigue.',
  Secondary: 'Lesser damage that comes with wounds or mortal damage, and that armour does not stop.',
  'Damage code':
    'In “d4+1w/d4+2w/d4m HI” are the dice of an Ordinary, a Good and an Amazing hit. s is stun, w wounds and m mortal damage. LI, HI and En say which armour rating counts.',

  'Hidden steps':
    'An NPC’s Will, cover or the like adds a die to your d20, or takes one off. That die would give away its numbers, so only the GM sees it.',
  Advancement:
    'All the skill points that the GM has awarded you, spent or not. In the fan revision, they earn your title.',
  'Keep up': 'Agrees to pay for a power until it ends. Without that, it lapses once its free time is over.',
  'Last Resort': 'Spends a point to make your own check one degree better, or a hit on you one degree weaker.',
};

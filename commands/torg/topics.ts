import type { Options } from '#rules/state';
import { CARDS } from '#rules/torg/cards';
import { type Settings, settingsIn } from '#rules/torg/settings';
import type { Topic } from '#table';

const WITH_DECK: Record<string, string[]> = {
  Cards: [
    'Outside a fight you play from your hand. In a fight you play from your pool, and each round in which you act lets you pool one card. /act and /deck show have your cards.',
    'A card that changes a roll or a hit is a button on it, if you could have played it then. Cards add up, and a played card is discarded.',
    'Success at one of the round’s approved actions draws a card, once in a turn. A fight’s end, or the GM’s /deck refill, returns pools to hands and draws them up to size.',
  ],
  'Drama cards': CARDS.map(({ name, count, text }) => `${name} (${count}): ${text}`),
  Steps: [
    'An urgent task or a chase has steps A to D, which are done in order. A step can be tried only in a round whose card shows its letter. Each try is a /check with turn:true, and the GM keeps the place.',
    'Some cards show a mishap in place of letters. If you fail in such a round, a Complication adds 1 to every later DN, a Possible Setback loses a step, and a Critical Problem means going on with another skill.',
  ],
};

function texts({ ties, concentration, edition, injuries, deck }: Settings): Record<string, string[]> {
  const reach = ties === 'fail' ? 'beat the DN: in this game a tie fails' : 'reach the DN: in this game a tie succeeds';
  return {
    Dice: [
      'One d20 a round gives a bonus, which every total of that round shares. A 10 or a 20 rolls again and adds. Unskilled rolls and Ords roll again on 10 only, and an unskilled Ord never does.',
      'Die → bonus: 1 → −12, 2 → −10, 3–4 → −8, 5–6 → −5, 7–8 → −2, 9–10 → −1, 11–12 → 0, 13–14 → +1, 15 → +2, and one more for each point up to 20 → +7, then one more for every five.',
      'Success by 0 is Minimal, 1 Average, 3 Good, 7 Superior and 12 Spectacular.',
    ],
    Activation: [
      `/activate takes a round and needs psionic manipulation. Skill plus bonus must ${reach}. A failure causes no strain.`,
      'A power’s axiom moves its DN by the gap to your own: Tech for Kinesis, Social for the rest. A Type specialization adds 1 for a group, a Trademark 2 for a power.',
      'With a target or use-dn, the same roll is also judged as a use. There a tie succeeds. The target can press Defend to roll against it.',
    ],
    Concentration: [
      `Taking longer lowers the DN by the time value less ${concentration}, but never below half. A minute is value 9, ten minutes 14, an hour 18.`,
      'A distraction calls for a willpower check first, and failing it loses the whole discount. With meditation, a DN under 15 needs no check and a higher one drops by 3.',
    ],
    'Held powers': [
      `A held power causes no strain. Each new minute it needs a manipulation check, which must ${reach}. A failure ends it.`,
      '/maintain action:use puts it to use. A power in use needs no such checks.',
    ],
    Strain: [
      'Whenever a power in use starts a period, its rating is set against your resistance (or Mind) less your penalty. What is left over is stun damage.',
      'The penalty grows by 1 with each check, except the first after a whole idle minute.',
      'By default you let go instead of making an upkeep check that would knock you out or wound you. /maintain let-go: changes that.',
    ],
    'Several actions': [
      'Each active power is an action. With two or more, the first takes +2 and the second +4; then (unconfirmed) +6 twice, +8 twice, +10 four times and +12.',
      'The power being activated or used ranks first, then powers in use by rating, held powers by age, and other actions. The modifier raises both the DN and the rating.',
      'One strain check covers them all: the highest rating, plus 1 for each other power in use.',
    ],
    Resistance: [
      'Active resistance needs the skill and is declared before the roll, in any place among your actions. It is one more action: the round’s bonus (at least +1) joins your resistance, and its multi-action modifier joins the rating.',
      'As the first action it beats staying passive only 29% of the time. /odds weighs it for your case.',
      '/resist against: defends against another’s total, with no penalty and no time spent. The attacker wins a tie.',
    ],
    Attacks: [
      '/attack takes a round. Skill plus bonus must reach the target’s dodge, or against a blow the better of melee weapons and unarmed combat. Without a skill, use Dexterity. Give range with dn-modifier:. Light, medium or heavy cover adds 3, 5 or 8 against a shot.',
      'The same bonus goes on the damage value: a gun’s own, or Strength plus a weapon’s adds, up to its maximum. The target can press Defend to add a bonus of at least +1.',
      'An attack ranks after your powers, unless you give order:first. That energy weapons, missile weapons and unarmed combat rest on Dexterity is unconfirmed.',
    ],
    Skills: [
      '/check rolls any skill of the book. Without the skill you roll its attribute, unskilled. Magic, science, space vehicles, faith, focus and the psionic skills forbid that. Most of the list is unconfirmed.',
      'With a target and no difficulty, charm and persuasion meet willpower, stealth meets find, and any other skill meets itself.',
      'With turn:true a check is an action, and ranks after your active powers. Without it, it takes no time and no multi-action (a ruling).',
    ],
    Interaction: [
      '/attack skill: takes taunt, trick, intimidation, test of wills or maneuver, against the target’s same skill or its attribute. It can be defended.',
      edition === '1.0'
        ? 'A margin of 0 makes them Unskilled, of 5 Stymied, and of 10 is a Setback. For maneuver those are Unskilled, Fatigued, and Stymied and Fatigued.'
        : 'A margin of 0 makes them Stymied, of 5 Unskilled, and of 10 is a Setback. For maneuver those are Fatigued, Stymied and Unskilled.',
      'From 15 it is a Break, an Up and a Setback, or a Setback and Fatigued, by skill. From 17 it is the player’s call. The GM tells those.',
      `For one round, the Unskilled roll again as if unskilled${edition === '1.5' ? ' and lose their adds' : ''}, and the Stymied lose their first roll-again. Fatigued is 2 shock.`,
    ],
    'Aim and dodge': [
      '/fight do spends your turn. An aim adds 3 to your next weapon attack, and not to its damage (unconfirmed).',
      'A dodge is rolled now. Its bonus, at least +1, raises your defence against shots and blows for one round.',
    ],
    'First aid': [
      '/check skill:first aid with a target: is against 8 for shock, 10 for a K or an O, and 12, 13 or 15 for wounds. Medicine serves too. In a fight it takes the turn.',
      'Success removes physical shock, K and O, and stops bleeding. A patient gets one try until their next hit, or any number while bleeding.',
    ],
    Cards: [
      'Play a card from your real hand with its button: a +3 card raises the bonus, and a Hero card is a further Possibility, on a roll or on a hit. With /game settings deck:true, the bot deals the cards instead.',
    ],
    ...(deck && WITH_DECK),
    'Conflict lines': [
      'The GM gives a side its line with heroes-get: or villains-get: on /fight next. With the deck on, the bot turns one up. Up adds a die to every roll of that round, Stymied takes a roll-again away, Inspiration clears shock, K and O, and Fatigued is 2 shock.',
      'A Flurry is two turns, each with its own die, and one upkeep. An injury costs one of the two. The Confused cannot play from their pools. A Setback is the GM’s to tell.',
      'Under Break, the GM is offered the removal of villains who are hurt and land no hit. A villain who succeeds with a skill that the line names lets the GM discard from the victim’s pool.',
    ],
    Fights: [
      'A round goes by sides. Without a drama deck, heroes go first in a standard scene and villains in a dramatic one (a ruling). A side acts in any order, and the fallen lose their turn.',
      '/activate, /attack, /maintain and /resist take your turn. With actions:1 on the first two, it stays open for one more on the same die, and a power must come first. Upkeep is charged once a round, whatever you do.',
      'Defend takes your turn or a declared action, and holds for the round. To keep one for it, pass. Among several actions its modifier comes off after the bonus’s minimum of +1, so a poor die can leave you easier to hit.',
      'Longer concentration takes one tap a turn, with the roll in the last. A hit calls for willpower against 15, and anything else that you do with a round breaks it.',
    ],
    'One on many': [
      'Each target is an action, at +2, +4 and so on. Each of 2 targets adds 2 to Toughness; unconfirmed, of up to 4 adds 3, of 6 adds 4, of 10 adds 5, and of more adds 6.',
    ],
    'Many on one': [
      'Attackers within a point of each other share a die, and add +2 for two, +3 for up to four, and (unconfirmed) +4 for six, +5 for ten and +6 for more.',
      'One hits at a margin of 0, two at 2, four at 4, six at 6, ten at 8 and fifteen at 10. They deal one damage total, with the bonus for those who hit.',
    ],
    'Psionic attacks': [
      'A ruling, since no numbers were published: /power torg damage: makes a power’s use a hit, and its effect the damage value. It meets psionic resistance if it is mental, and dodge if it is physical. Strain falls, hit or miss.',
      'An instant power is activated, used, strained for once and ended in one round. It can be held until then.',
    ],
    Damage: [
      'Mental shock is set against Mind, physical shock against Toughness, and all shock together against the higher of the two. A card’s bar shows the shock that is nearest its limit.',
      'A damage total is set against Toughness and armour, or against Mind if it is mental. Exactly 0 is 1 shock. Unconfirmed: armour never helps the mind, or raises the limit for shock.',
      `Result points are read on the ${edition} damage table, in the Ord or the Possibility-rated column.`,
      'Unconfirmed: stun deals one wound fewer, and a lone wound becomes a knockdown. A second K adds 2 shock. You are unconscious with both K and O, or with shock at a limit. The K clears after a rest, and the O sooner.',
      `Unconfirmed: a knockdown, or a second or third wound, costs your next turn, in which you can still Defend. Three wounds bleed 1 shock a round, and kill at Toughness. In this game ${injuries === 'applied' ? 'the bot' : 'the GM'} applies these. Four wounds are death.`,
    ],
    Possibilities: [
      'Once for each roll, a Possibility adds a die that counts as at least 10. An Up or a card such as Hero adds another for free.',
      'Buy off spends a Possibility on a hit just taken, and removes three portions: a wound, 3 shock, the marks or the knockdown. The bot spends them on wounds, then on staying conscious, then on shock. Buy off otherwise lets you choose.',
    ],
    Recovery: [
      'Each whole minute with no active power takes 1 off the penalty. Activating a power starts the count again.',
      'Unconfirmed: each such minute also removes 1 shock and the O, and thirty remove the K. Each idle day, a Mind check against 8, 12 or 15 heals a wound level, or a Toughness check if it is physical. Mental shock and wounds go first.',
    ],
    Learning: [
      'At creation each of up to three adds, a group or a further power costs 1. From a culture without psionics manipulation costs 2, and from such a reality so does each psionic skill, group and power.',
      'In play a skill or a group costs 5 Possibilities with a teacher and 10 without, and a further power 1. From a reality without psionics, double it.',
      'A group needs manipulation and brings one free power. A Type specialization costs 1 Possibility and a Trademark 2; you can have only one.',
      'An ordinary skill’s first add costs 2 with a teacher and 5 without, or 5 and 10 if it forbids unskilled use, doubled if it is foreign. Unconfirmed: a further add costs the new number of adds, and an attribute three times its new value, up to 13.',
    ],
  };
}

export function topics(stored: Options): Topic[] {
  return Object.entries(texts(settingsIn(stored))).map(([name, lines]) => ({ name, lines }));
}

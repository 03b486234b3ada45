import { editionIn } from '#rules/alternity/edition';
import type { Options } from '#rules/state';
import type { Topic } from '#table';
import { benefitTopics } from './character/benefits.ts';

const texts = (aaa: boolean): Record<string, string[]> => ({
  Editions: [
    `This game follows ${aaa ? 'the fan revision (edition:aaa)' : 'the 1998 book (edition:1998)'}. /game settings edition: changes that.`,
    'In the revision, a character with no title is a rookie, actions come at lower abilities, rest eases more fatigue, ranks are cheaper, and a title limits what can be learnt.',
    'Species, professions and ranks bring benefits, awards earn titles, a target resists skills such as bluff and taunt, an aim is brief, and some ranges differ.',
    'It also has its own prices for Telekinesis and five powers. Empathy and Photokinetics are extended, Precognition is trained only, Mind Reading has a range, and Kinetic Shield keeps nobody busy.',
  ],
  'Aim and dodge': [
    `/fight do spends an action. An aim is −1 step on your next attack${aaa ? ', if that is on your next turn and its weapon has a range' : ''}.`,
    'A dodge is an Acrobatics-dodge check, once a round. Until the round ends, attacks on you take +1, +2 or +3 steps by degree, or −2 on a Critical Failure, and your own actions +1. A power that is aimed at you ignores it.',
  ],
  'More actions': [
    'An automatic weapon can fire use:burst, at −1 step, and jams on a Critical Failure. use:autofire attacks up to three targets on one d20, at +1, +2 and +3 steps in the order named.',
    'To assist someone, use /check use:help. You need the broad skill. They are then Helped: their next /check under that broad skill, but not an attack, takes −1, −2 or −3 steps by your degree, +1 after a Failure or +2 after a Critical Failure. Unused, it ends with the round in a fight, or else with the scene.',
    'In a fight, actions:1 takes two actions for the price of one: this one at +2 steps, and then a second action at +4, which is an attack or a check. From rank 3 in dodge, a dodge can come first at no penalty, and the second is then at +2.',
  ],
  Checks: [
    'Roll a d20 with a situation die, and come in low. Up to your score is Ordinary, up to half Good, up to a quarter Amazing. A 20 on the d20 is a Critical Failure; a 1 saves a failure below step +5.',
    'Steps 1 to 4 add a d4, d6, d8 or d12, and each further step a d20. Negative steps subtract the same dice, down to one d20.',
    'A specialty scores ability + rank. A broad skill, or a specialty tried through it, scores the ability at +1 step. A mindwalker’s focus is −1 step.',
  ],
  Energy: [
    'A mindwalker’s pool is their Will and a talent’s half of it. A Fraal mindwalker has half as much again, and a Fraal talent the whole of Will.',
    'Every attempt costs: 1 for a specialty, 2 through a broad skill, 3 on a Critical Failure. With no points you cannot try. An overdraft is paid in fatigue, and the power still works. In the fan revision, a Fraal with a rank in Contact pays nothing when it succeeds.',
  ],
  Targets: [
    'An unwilling target adds steps by Will: −2 up to 4, −1 at 5, none at 7, +1 at 11, and one more for every 2 points up to +5. Resolve-mental adds one at ranks 4, 8 and 12. willing:true waives these.',
    '/resist rolls Resolve-mental. It throws off a Contact, at +1, +2 or +3 steps for an Ordinary, Good or Amazing one.',
  ],
  Sight: [
    'A power with visual range needs a clear view. Where that is in doubt, sight: rolls an Awareness check first. If it fails, the power is not tried and costs nothing.',
  ],
  Duration: [
    'An extended power starts in the next phase, and is free until the end of the next round. Then each round costs 1 PP, once you have agreed with Keep up or /maintain. Unpaid, it ends.',
    `A title stretches each point: rookie 3 rounds, seasoned 10 rounds, veteran 10 minutes, exemplar an hour, legend 5 hours. ${aaa ? 'In this game, no title counts as rookie. ' : ''}Some powers have free time and upkeep of their own.`,
    'Upkeep is never paid in fatigue, nor below the floor that you set with /maintain floor:.',
  ],
  Recovery: [
    'Each hour without psionics brings a Resolve-mental check: +1, +2 or +3 PP by degree, nothing on a Failure, and −1 on a Critical Failure (1 fatigue if the pool is empty).',
    'Eight unbroken hours of rest restore every point. An attempt, or time not resting, breaks the rest.',
  ],
  Fatigue: [
    'Each point adds a step to every check. At half your Constitution you roll Resolve-physical: failure knocks you out, and success puts that off for 1, 2 or 3 rounds.',
    `Each hour of rest brings a Resolve-physical check that removes ${aaa ? '2, 3 or 4 points, or 1 on a Failure' : '1, 2 or 3 points'}. You wake as soon as one comes back.`,
  ],
  'Last Resort': [
    'After a check, one point moves it up a degree, and the cost follows the new result. You can hold 1 point at Personality 8, 2 at 11, 3 at 13 and 4 at 15. In the fan revision a Free Agent holds one more, and can spend two on a check.',
  ],
  Powers: [
    'A power that hurts, heals or shields does so on the sheets. /rules topic: with its name gives its numbers at each rank. What only a GM can judge is a line on the card.',
    'range: adds 0, 1 or 2 steps. use: picks among a power’s uses; left out, the first is taken and the card offers the others. One who is healed, shielded or sped up is taken to be willing.',
    `Illusion${aaa ? '' : ', Kinetic Shield'} and Levitation keep their user busy: each adds a step to other attacks, checks and powers. Mind Shield, Bio-armor and Psychic Armor stand without upkeep, even through a rest.`,
  ],
  Attacks: [
    'Roll the weapon’s skill. Without even its broad skill, use half of Dexterity for a gun or of Strength for a blow, at +1 step. The target does not roll: Dexterity resists a shot and Strength a blow, on the same table as Will.',
    aaa
      ? 'By range, a rifle, direct fire, a bow, a crossbow or a sling takes −1, 0 or +1 steps, indirect fire +2, −2 or 0, and the rest −1, +1 or +2. A Shotgun’s damage is doubled at short range, and halved at long.'
      : 'By range, a pistol or an SMG takes −1, +1 or +3 steps, a rifle or direct fire −1, 0 or +1, and the rest −1, +1 or +2.',
    'Nothing reaches past long range. Cover is +1, +2 or +3. A blast is one check, at the steps of its hardest target.',
    'One Last Resort point can follow: the attacker’s for a degree up, or the target’s for a degree down. A blow adds Strength’s adjustment to its damage.',
  ],
  Fights: [
    'Everyone makes an action check each round, against half of Dexterity plus Intelligence, and 3 more for a Combat Spec, 2 for a Free Agent, or 1 for a Diplomat, a Tech Op or a mindwalker. Its degree is the first phase in which you may act, and any failure is Marginal. A Last Resort can lift it until you act.',
    `You have 1 action a round, or 2, 3 or 4 if Constitution plus Will reaches ${aaa ? '9, 17 or 25' : '16, 24 or 32'}, and take one a phase. To wait for a later phase, pass.`,
    'A phase is simultaneous: damage is marked at once, but dazed steps, knockouts, death, coming round and new powers count from the next.',
    'The knocked out miss the next round, and then roll Resolve-physical in place of each action check, to come round with 2, 4 or 6 stun restored.',
    'Those at risk of surprise roll Awareness-intuition. If any fail, everyone else has one action before round 1.',
  ],
  Armour: [
    'Each grade of toughness above the firepower turns mortal to wounds, wounds to stun, and stun to nothing.',
    'Wounds then bring half as much stun, and mortal damage half as much of both. Armour never stops this secondary damage.',
    'Armour rolls its rating for LI, HI or En, and takes that from the rest. Of several layers the best counts, and a rating with no die adds to it (a ruling).',
  ],
  Damage: [
    'The stun and wound tracks are as long as Constitution, and the mortal track half of that. Past a full track, every 2 points become 1 of the next.',
    'You are dazed by a step for more than half your stun, another for more than half your wounds, and one for each point of mortal damage or fatigue. /game settings dazed:false waives the first two.',
    'A full stun or wound track knocks you out, which ends your powers. So does a failed Stamina-endurance check after an Amazing hit; that it marks no extra stun is unconfirmed. A full mortal track is death.',
  ],
  Dying: [
    'With any mortal damage you are dying. Roll Stamina-endurance at the scene’s end, then hourly, or daily after first aid. A Failure adds 1 mortal, and a Critical Failure 2.',
    'A scene ends with a fight, when you rest, or ten minutes after your last hit (a ruling). All stun clears. If you took wounds or worse, a failed Stamina-endurance check then brings 1 fatigue, or 2 if it is critical.',
  ],
  Healing: [
    'Each week of rest brings a Resolve-physical check, which heals 2, 3 or 4 wounds by degree, 1 on a Failure and none on a Critical Failure. Rest never heals mortal damage.',
    '/check skill:First aid with a target: restores 2, 3 or 4 stun (1 less to the knocked out, who wake) or 1 wound. Treatment restores 2, 3 or 4 stun, to the knocked out too, or 2 wounds.',
    'Either is an action in a fight, and one success treats those injuries for good. Surgery, once an hour and never in a fight, restores 1 mortal and 2 wounds. Its Critical Failure adds 1 mortal.',
  ],
  Skills: [
    '/check rolls any skill of the book. A rank scores ability + rank. Without one, a specialty is tried through its broad skill, or else at half the ability, both at +1 step. A trained-only one needs a rank, but anyone may try medicine.',
    'Each species has some broad skills free: /rules topic:Species lists them. Stamina, Resolve and Awareness fall back on the whole ability, as feats.',
    ...(aaa
      ? [
          'With a target:, their Intelligence resists Deception. Their Will resists Interaction, Entertainment, Leadership, Street Smart, interrogate, pickpocket and shadow. Leave out target: for someone willing.',
          'A taunt is an action. From the next phase its target is Taunted, which adds 1, 2 or 3 steps to the next attack, power or check that they choose. Only one taunt works on anyone in a scene.',
        ]
      : []),
  ],
  Titles: [
    aaa
      ? 'Awards of 50, 100, 200 and 300 skill points in all make a rookie seasoned, a veteran, an exemplar and a legend. Each new title raises one ability by 1, and lets /learn go further.'
      : 'In this game, a title is set by hand with /character alternity title:.',
    'A title also makes each point of upkeep last longer.',
  ],
  Learning: [
    aaa
      ? 'The broad skill comes first. Each rank costs the price, and 2 more from rank 6, 4 from 9 and 6 from 11. From rookie to legend, /learn stops at rank 5, 8, 10, 12 and 12, and at 5, 7, 9, 11 and 13 broad skills.'
      : 'The broad skill comes first. Rank 1 of a specialty costs its price, and each later rank the price plus the rank that you hold, up to 12.',
    ...(aaa ? ['A profession takes 1 off the price of its own skills, but never the last point.'] : []),
    'A talent pays 1 more for each psionic purchase.',
    '/power list catalogue:true shows the prices of powers.',
  ],
});

export function topics(settings: Options): Topic[] {
  const edition = editionIn(settings);
  const all = { ...texts(edition === 'aaa'), ...benefitTopics(edition) };
  return Object.entries(all).map(([name, lines]) => ({ name, lines }));
}

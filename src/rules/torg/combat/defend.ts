import { partOf } from '#rules/dice';
import { effectOfKind } from '#rules/effects';
import { changeMember, memberOf } from '#rules/fight/turns';
import { isTaken, type Reaction } from '#rules/reactions';
import { isNpc } from '#rules/state';
import type { Attribute } from '#rules/torg/attributes';
import { raisesTo, useCards } from '#rules/torg/cards';
import { takeStun } from '#rules/torg/character/damage';
import { effectTerms, type Rating, ratingAgainst, ratingIn, termOf } from '#rules/torg/character/skills';
import { imposeCondition, type RoundTimer } from '#rules/torg/conditions';
import type { Check } from '#rules/torg/events';
import { beginRound, declaredRound, keepTurn, type Round } from '#rules/torg/psionics/round';
import { resistsActively } from '#rules/torg/psionics/upkeep';
import { defensiveBonus, judge, rollBonus } from '#rules/torg/roll';
import { type Run, runOn, type TorgCharacter, type TorgScene } from '#rules/torg/scene';
import { type BonusRoll, type Defence, isUnconscious, resistanceTerm, type Sheet } from '#rules/torg/sheet';
import { roundAt } from '#rules/torg/time';
import { modifiers, sum, type Term } from '#rules/working';
import { Refusal } from '#text';

interface Attack {
  total: number;
  /** The skill that the defender uses. The default is psionic resistance. */
  rating?: Rating;
  /** The attack's modifiers, such as cover and multi-action, which are added to the defence. */
  modifiers?: Term[];
  /** Which defence this is, such as dodge. In a fight, an active defence lasts for the rest of the round. */
  holds?: Defence;
  passive?: boolean;
  damage?: boolean;
}

type Defending = { roll?: BonusRoll; bonus: number; terms: Term[] };

/** The `on` of a card that raises a defence which has no roll. */
export const PASSIVE_DEFENCE = 'defence';
/** The `on` of a reaction to someone else's roll. Entries store it, so it must stay as it is. */
export const AGAINST_HOLDER = 'use';

/** With no rating, the defence is psionic resistance. */
function attributeIn(rating: Rating | undefined): Attribute | undefined {
  return rating ? rating.attribute : 'mind';
}

function rolledDefence({ sheet, reactions }: Run, roll: BonusRoll, rating: Rating | undefined): Defending {
  const raises = raisesTo(reactions, roll.purpose, attributeIn(rating));
  return { roll, bonus: defensiveBonus(roll), terms: [...effectTerms(sheet, rating?.name ?? 'resistance'), ...raises] };
}

/** Rolls a defence that costs an action. The roll's bonus is at least +1, but penalties in `terms` can outweigh it. */
function rollDefenceAction(run: Run, round: Round, rating: Rating | undefined): Defending {
  const defence = rolledDefence(run, round.roll(rating?.skilled), rating);
  defence.terms.push(...modifiers({ 'multi-action': -round.ranks.onAction(0) }));
  return defence;
}

function rollDefence(run: Run, { rating, holds }: Attack): Defending {
  const { sheet } = run;
  if (!holds) return rolledDefence(run, rollBonus(run, 'defence', rating?.skilled), rating);
  const round = declaredRound(run, 1) ?? beginRound(run, 'defence', { actions: 1 });
  const defence = rollDefenceAction(run, round, rating);
  keepTurn(run, round, { ...sheet.turn?.defences, [holds]: defence.bonus + sum(defence.terms) });
  return defence;
}

function defenceCheck({ time }: Sheet, rating: Rating | undefined, own: Term[], defence: Defending): Check {
  const { roll, bonus, terms } = defence;
  const skill = [...own, ...terms];
  const total = sum(skill) + bonus;
  const attribute = attributeIn(rating);
  return { type: 'check', kind: 'defence', round: roundAt(time), skill, attribute, roll, bonus, total, against: [] };
}

export function dodge(run: Run, round: Round, timer: RoundTimer): void {
  const rating = ratingIn(run.sheet, 'dodge');
  const defence = rollDefenceAction(run, round, rating);
  run.events.push(defenceCheck(run.sheet, rating, [termOf(rating)], defence));
  imposeCondition(run, 'dodging', timer, defence.bonus + sum(defence.terms));
}

/** The modifier from an earlier dodge or active defence against this kind of attack. It may be 0 or negative. */
export function heldDefence(sheet: Sheet, kind: Defence): Term[] {
  const dodged = kind === 'ranged' || kind === 'melee' ? effectOfKind(sheet, 'dodging')?.defence : undefined;
  const value = dodged ?? sheet.turn?.defences?.[kind];
  return value === undefined ? [] : [{ label: 'active defence', value }];
}

/** Defends against an attack, and returns the defence's total. Defending takes no game time, and the attacker wins a tie. */
export function defend(run: Run, attack: Attack): number {
  const { sheet } = run;
  const { rating } = attack;
  const active = !isUnconscious(sheet) && (rating !== undefined || resistsActively(run, attack.passive));
  const defence = active
    ? rollDefence(run, attack)
    : { bonus: 0, terms: raisesTo(run.reactions, PASSIVE_DEFENCE, attributeIn(rating)) };
  const own = [rating ? termOf(rating) : resistanceTerm(sheet), ...(attack.modifiers ?? [])];
  const check = defenceCheck(sheet, rating, own, defence);
  const { total } = check;
  const against = [{ label: 'attack', value: attack.total }];
  run.events.push(Object.assign(check, { against, difficulty: attack.total, success: total > attack.total }));
  if (attack.damage && attack.total > total) takeStun(run, attack.total - total, partOf('defence', 'hit'));
  return total;
}

const DEFEND: Reaction = { label: 'Defend', kind: 'defend', on: AGAINST_HOLDER, draws: true, could: 'defend' };

function raiseDefence(scene: TorgScene, target: TorgCharacter, check: Check, attribute?: Attribute): void {
  check.resistedWith = attribute;
  const raises = check.success ? raisesTo(scene.reactionsOf(target), AGAINST_HOLDER, attribute) : [];
  if (raises.length > 0) judge(check, [...check.against, ...raises]);
}

function foil(scene: TorgScene, target: TorgCharacter, check: Check): void {
  if (!check.success) return;
  const played = useCards(scene.reactionsOf(target), AGAINST_HOLDER, ({ effect }) => effect === 'failure');
  if (played.length > 0) Object.assign(check, { success: false, level: undefined, isFoiled: true });
}

/** Applies the target's cards to a check that allows no active defence. `attribute` is what they resist it with. */
export function playCardsAgainst(scene: TorgScene, target: TorgCharacter, check: Check, attribute?: Attribute): void {
  raiseDefence(scene, target, check, attribute);
  foil(scene, target, check);
}

/** Applies the target's cards, and their active defence if they have pressed **Defend**. If not, it is offered. */
export function defendOrOffer(scene: TorgScene, target: TorgCharacter, check: Check, kind: Defence): void {
  const isDefended = isTaken(scene.reactionsOf(target), DEFEND);
  const passiveDifficulty = sum(check.against) - sum(heldDefence(target.sheet, kind));
  raiseDefence(scene, target, check, kind === 'psionic' ? 'mind' : ratingAgainst(target.sheet, kind).attribute);
  if (isDefended) defendAgainst(scene, target, check, kind);
  const isActive = isDefended || heldDefence(target.sheet, kind).length > 0;
  if (isActive && !check.success && check.total >= passiveDifficulty) check.wasTurned = true;
  foil(scene, target, check);
  if (isDefended) return;
  // Every NPC is offered Defend against a power. Otherwise players could tell which NPCs have no psionic resistance.
  const uniform = check.kind === 'use' && isNpc(target);
  const isPossible =
    hasActionToDefend(scene, target, kind) && hasSkillToDefend(target.sheet, kind) && !isUnconscious(target.sheet);
  if (check.success && (uniform || isPossible))
    scene.offer(target, { ...DEFEND, uniform, could: isPossible ? 'defend' : 'nothing' });
}

function hasSkillToDefend({ resistance }: Sheet, kind: Defence): boolean {
  return kind !== 'psionic' || resistance !== undefined;
}

function hasActionToDefend(scene: TorgScene, { id, sheet }: TorgCharacter, kind: Defence): boolean {
  const member = memberOf(scene, id);
  return (!member || member.actions > 0) && heldDefence(sheet, kind).length === 0;
}

/** Judges the check again, against the target's active defence. In a fight, defending costs the target an action. */
function defendAgainst(scene: TorgScene, target: TorgCharacter, check: Check, kind: Defence): void {
  const { sheet } = target;
  const rating = kind === 'psionic' ? undefined : ratingAgainst(sheet, kind);
  const member = memberOf(scene, target.id);
  if (!hasSkillToDefend(sheet, kind))
    throw new Refusal('An active defence needs the psionic resistance skill, so the passive value stands.');
  const noAction = 'An active defence is an action, and they had none left in that round. The passive value stands.';
  if (!hasActionToDefend(scene, target, kind)) throw new Refusal(noAction);
  const attack = { total: check.total, rating, modifiers: check.against.slice(1), holds: member && kind };
  judge(check, [{ label: 'defence', value: runOn(scene, target.id, (run) => defend(run, attack)) }]);
  check.defended = true;
  const actions = scene.character(target.id).sheet.turn?.declared.length ?? 0;
  if (member) changeMember(scene, target.id, { actions, acted: true });
}

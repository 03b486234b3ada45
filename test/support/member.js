// A user in a channel, who types, taps and fills in forms as Discord's client would let them.
import { APPLICATION, EPHEMERAL, SERVER, snowflake } from './stand-in.js';

export const ALL_PERMISSIONS = String((1n << 10n) | (1n << 11n) | (1n << 14n) | (1n << 38n));
export const TABLE = { id: '700000000000000001', type: 0 };

/** As it reads: a command mention shows only its name. */
export function textOf({ content, embeds }) {
  return [content, ...embeds.flatMap(({ title, description, footer }) => [title, description, footer?.text])]
    .filter(Boolean)
    .join('\n')
    .replace(/(?<!\\)<(\/[a-z -]+):\d+>/g, '$1')
    .replaceAll('\u00a0', ' ');
}

export function buttonsOf({ components }) {
  return components.flatMap((row) => row.components);
}

export function isPrivate({ flags }) {
  return (flags & EPHEMERAL) !== 0;
}

export class Member {
  #lastPicks = new Map();

  constructor(discord, id, place = {}) {
    Object.assign(this, {
      discord,
      id,
      place: { channel: TABLE, server: SERVER, permissions: '0', botPermissions: ALL_PERMISSIONS, ...place },
    });
  }

  with(place) {
    return new Member(this.discord, this.id, { ...this.place, ...place });
  }

  envelope(type, data, extra = {}) {
    const { channel, server, permissions, botPermissions, uploadLimit = 10 * 1024 * 1024, lateMs = 0 } = this.place;
    const id = snowflake(Date.now() + this.discord.skewMs - lateMs);
    return {
      id,
      type,
      data,
      token: `interaction-token-${id}`,
      application_id: APPLICATION,
      guild_id: server,
      channel: { ...channel, guild_id: server },
      channel_id: channel.id,
      member: { user: { id: this.id, username: `user${this.id}`, discriminator: '0' }, roles: [], permissions },
      app_permissions: botPermissions,
      attachment_size_limit: uploadLimit,
      entitlements: [],
      authorizing_integration_owners: { 0: server },
      ...extra,
    };
  }

  /** Only what the bot has registered can be typed. A file is given as its bytes. */
  commandData(name, values, focused) {
    const [top, sub] = name.split(' ');
    const command = this.discord.commands.find((candidate) => candidate.name === top);
    const known = (sub ? command.options.find((option) => option.name === sub) : command).options;
    const attachments = {};
    const options = Object.entries(values).map(([key, value]) => {
      const { type } = known.find((option) => option.name === key);
      if (type !== 11) return { name: key, type, value, focused: key === focused || undefined };
      const id = snowflake();
      this.discord.files.set(`/files/${id}`, value);
      attachments[id] = {
        id,
        filename: 'upload',
        size: value.length,
        url: `http://${this.discord.origin}/files/${id}`,
      };
      return { name: key, type, value: id };
    });
    return {
      id: command.id,
      type: 1,
      name: top,
      options: sub ? [{ type: 1, name: sub, options }] : options,
      resolved: { attachments },
    };
  }

  typed(name, values = {}) {
    return this.envelope(2, this.commandData(name, values));
  }

  run(name, values) {
    return this.discord.settle(this.typed(name, values));
  }

  async suggestions(name, option, values = {}) {
    const { data } = await this.discord.interact(
      this.envelope(4, this.commandData(name, { [option]: '', ...values }, option)),
    );
    return data.choices;
  }

  /** A button that is not on the card is looked for behind **More**. */
  async tap(message, label) {
    const find = (wanted) => buttonsOf(message).find((candidate) => candidate.label === wanted);
    const button = find(label);
    if (!button && find('More')) return this.tap((await this.tap(message, 'More')).message, label);
    if (!button)
      throw new Error(
        `No button ${label} among ${buttonsOf(message).map((other) => other.label)} on: ${textOf(message)}`,
      );
    return this.discord.settle(this.envelope(3, { component_type: 2, custom_id: button.custom_id }, { message }));
  }

  /** Discord's client keeps a list's last pick until the message is updated, and sends nothing for that pick again. */
  pick(message, label) {
    const choices = buttonsOf(message).flatMap((menu) => menu.options?.map((choice) => ({ menu, ...choice })) ?? []);
    const choice = choices.find((one) => one.label === label) ?? choices.find((one) => one.label.startsWith(label));
    if (!choice) throw new Error(`No choice ${label} among ${choices.map((one) => one.label)} on: ${textOf(message)}`);
    const { menu, value } = choice;
    const list = `${message.id} ${this.discord.updatesOf(message)} ${menu.custom_id}`;
    if (this.#lastPicks.get(list) === value)
      throw new Error(`${label} is still picked, so Discord would send nothing.`);
    this.#lastPicks.set(list, value);
    const values = [value];
    return this.discord.settle(this.envelope(3, { component_type: 3, custom_id: menu.custom_id, values }, { message }));
  }

  /** `from` is the exchange that opened the form. Discord says which message that was on. */
  submit(modal, answers, from = undefined) {
    const components = modal.components.map(({ component: { custom_id: id } }) => ({
      type: 18,
      component: { type: 4, custom_id: id, value: answers[id] ?? '' },
    }));
    const message = from?.interaction.message;
    return this.discord.settle(this.envelope(5, { custom_id: modal.custom_id, components }, { message }));
  }
}

export function members(discord) {
  const [gm, ana, ben] = [1, 2, 3].map((number) => new Member(discord, `10000000000000000${number}`));
  return { gm, ana, ben };
}

/**
 * A member who types nothing but /act. `steps` are labels, each looked for on the newest reply. A button's label may be
 * given without what it has in brackets.
 */
export function player(member) {
  const hand = { taps: 0 };
  hand.follow = async (start, ...steps) => {
    let message = start;
    hand.taps = 0;
    for (const step of steps) {
      const [label, answers] = [step].flat();
      const button = buttonsOf(message).find((one) => one.label === label || one.label?.startsWith(`${label} (`));
      const inMenu = buttonsOf(message).some(({ options }) => options?.some((one) => one.label.startsWith(label)));
      if (!button && !inMenu)
        throw new Error(
          `No ${label} on: ${textOf(message)}\n${JSON.stringify(
            buttonsOf(message)
              .flatMap((one) => one.options ?? one)
              .map((one) => one.label),
          )}`,
        );
      const reply = await (button ? member.tap(message, button.label) : member.pick(message, label));
      message = (answers ? await member.submit(reply.data, answers, reply) : reply).message ?? message;
      hand.taps++;
    }
    return message;
  };
  hand.act = async (...steps) => hand.follow((await member.run('act')).message, ...steps);
  return hand;
}

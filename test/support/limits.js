// Discord's documented limits, written out apart from the bot's own so that the two can disagree.

function checker() {
  const faults = [];
  const need = (holds, what) => holds || faults.push(what);
  const sized = (text, most, what) =>
    need(
      typeof text === 'string' && text.length > 0 && text.length <= most,
      `${what} must have 1 to ${most} characters`,
    );
  const optional = (text, most, what) => text == null || sized(text, most, what);
  const unique = (values, what) => need(new Set(values).size === values.length, `${what} must be unique`);
  return { faults, need, sized, optional, unique };
}

export function commandFaults(commands) {
  const { faults, need, sized, unique } = checker();
  const visit = ({ name, description, options = [], choices = [], autocomplete }) => {
    need(/^[-_a-z0-9]{1,32}$/.test(name), `bad name ${name}`);
    sized(description, 100, `the description of ${name}`);
    need(options.length <= 25 && choices.length <= 25, `${name} has more than 25 options or choices`);
    need(!(autocomplete && choices.length > 0), `${name} has both choices and autocomplete`);
    need(
      options.every((option, index) => !option.required || index === 0 || options[index - 1].required),
      `${name} must list required options first`,
    );
    unique(
      options.map((option) => option.name),
      `the options of ${name}`,
    );
    const own = [name, description, ...choices.flatMap((choice) => [choice.name, choice.value])].join('').length;
    return options.reduce((size, option) => size + visit(option), own);
  };
  for (const command of commands) need(visit(command) <= 8000, `${command.name} is over 8,000 characters`);
  unique(
    commands.map(({ name }) => name),
    'commands',
  );
  return faults;
}

export function messageFaults({ content, embeds = [], components = [], attachments = [], allowed_mentions: mentions }) {
  const { faults, need, sized, optional, unique } = checker();
  need(content || embeds.length > 0 || attachments.length > 0, 'the message is empty');
  need(mentions?.parse?.length === 0, 'the message could ping');
  for (const id of mentions?.users ?? []) need(content?.includes(`<@${id}>`), 'a ping is not in the content');
  optional(content, 2000, 'content');
  for (const { title, description, footer } of embeds) {
    need(title || description, 'an embed is empty');
    optional(title, 256, 'a title');
    optional(description, 4096, 'a description');
    optional(footer?.text, 2048, 'a footer');
  }
  need(embeds.length <= 10, 'more than 10 embeds');
  need(
    embeds.flatMap(({ title, description, footer }) => [title, description, footer?.text]).join('').length <= 6000,
    'embeds over 6,000 characters',
  );
  need(
    components.length <= 5 && components.every((row) => row.components.length > 0 && row.components.length <= 5),
    'more than 5 rows of 5 buttons',
  );
  const buttons = components.flatMap((row) => row.components);
  for (const { label, custom_id: id, options } of buttons) {
    sized(id, 100, 'a custom_id');
    if (!options) sized(label, 80, 'a label');
    else need(options.length > 0 && options.length <= 25, 'a menu has 1 to 25 choices');
    for (const choice of options ?? []) for (const text of [choice.label, choice.value]) sized(text, 100, 'a choice');
    unique(options?.map(({ value }) => value) ?? [], 'a menu’s values');
  }
  need(
    components.every((row) => row.components.length === 1 || row.components.every(({ options }) => !options)),
    'a menu fills its row',
  );
  unique(
    buttons.map((button) => button.custom_id),
    'custom_ids',
  );
  return faults;
}

export function modalFaults({ custom_id: id, title, components }) {
  const { faults, need, sized, optional, unique } = checker();
  sized(id, 100, 'a custom_id');
  sized(title, 45, 'a modal title');
  need(components.length > 0 && components.length <= 5, 'a modal has 1 to 5 components');
  for (const { label, description, component } of components) {
    optional(description, 100, 'a field description');
    optional(component.value, component.max_length, 'a field’s text');
    sized(label, 45, 'a field label');
    optional(component.placeholder, 100, 'a placeholder');
  }
  unique(
    components.map(({ component }) => component.custom_id),
    'fields',
  );
  return faults;
}

export function choiceFaults({ choices }) {
  const { faults, need, sized } = checker();
  need(choices.length <= 25, 'more than 25 choices');
  for (const { name, value } of choices) {
    sized(name, 100, 'a choice');
    sized(String(value), 100, 'a value');
  }
  return faults;
}

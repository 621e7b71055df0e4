import { setTimeout as sleep } from 'node:timers/promises';
import { optionsOf } from '../core/feedback/item.ts';
import type { Feedback } from '../core/feedback/schema.ts';
import { SECOND } from '../core/time.ts';
import type { Message, Person } from '../sandbox/index.ts';
import { choicesOf } from '../slack/views/controls.ts';
import type { Action } from './script.ts';

/** Does with a card what someone in Slack would. */
export async function perform(
  person: Person,
  card: Message,
  item: Feedback,
  { reply, choose = [], write, click }: Action,
): Promise<void> {
  const captions = [choose].flat().map((label) => captionOf(item, label));
  if (reply !== undefined) await person.reply(card, reply);
  if (write !== undefined) {
    // A form that an earlier action left open would be taken for this card's.
    person.closeModal();
    await person.click(card, click ?? 'Respond');
    return fillInForm(person, captions, write);
  }
  if (captions.length > 0) await pick(person, card, item, captions);
  if (click !== undefined) await person.click(card, click);
}

/** A card numbers its options, and cuts long labels. */
function captionOf(item: Feedback, label: string): string {
  const labels = optionsOf(item).map((option) => option.label);
  const choice = choicesOf(item)[labels.indexOf(label)];
  if (!choice) throw new Error(`It has no option "${label}", only ${JSON.stringify(labels)}.`);
  return choice.text.text;
}

async function pick(
  person: Person,
  card: Message,
  item: Feedback,
  captions: string[],
): Promise<void> {
  const [first = '', another] = captions;
  if (another && !item.multiSelect) throw new Error('It takes one option: it is not multiSelect.');
  if (card.buttons.includes(first)) return person.click(card, first);
  await person.choose(card, ...captions);
  if (item.multiSelect) await person.click(card, 'Send selection');
}

async function fillInForm(person: Person, captions: string[], text: string): Promise<void> {
  // The app opens a form after it has acknowledged the click.
  const giveUpAt = Date.now() + 10 * SECOND;
  while (!person.modal && Date.now() < giveUpAt) await sleep(5);

  const field = person.modal?.inputs.find((label) => label !== 'Option');
  if (field === undefined) throw new Error('That button opens no form to write in.');
  const option = captions.length > 0 && { Option: captions };
  const { errors } = await person.submit({ [field]: text, ...option });
  if (errors) throw new Error(Object.values(errors).join(' '));
}

/** One turn: what the person said, how its runs stand, and the replies. */

import { memo } from "react";

import { useCapabilityOf } from "../agent/queries";
import { isBrief, Writing } from "../agent/Writing";
import { downloadUrl } from "../artifacts/queries";
import type { Card, Message } from "../api/types";
import { moment } from "../design/format";
import { DeleteMessage } from "../memory/DeleteMessage";
import { Forgetting } from "../memory/Forgetting";
import { foundMemoryOff, OffReply } from "../memory/Off";
import { useRunOf } from "../runs/queries";
import { RunCard } from "../runs/RunCard";
import { hasEnded, isWorking } from "../runs/states";
import { ReplyView } from "./ReplyView";
import { Said } from "./Said";
import { anchorOf } from "./sight";
import { TakenOver } from "./TakenOver";
import { isUnchanged, type Turn } from "./turns";
import { useWholeText } from "./wholeText";

export const TurnView = memo(
  function TurnView({ turn }: { turn: Turn }) {
    const unprompted = turn.message ? undefined : turn.replies[0]?.message.created_at;
    const tops = turn.cards.filter(({ parent }) => !turn.cards.some(({ id }) => id === parent));
    const isAnswered = ({ id }: Card) => turn.replies.some(({ message }) => message.run === id);
    const isElsewhere =
      !turn.cards.length && turn.replies.some(({ message }) => message.run === turn.id && !message.erased);
    return (
      <div className="turn" id={anchorOf(`turn-${turn.id}`)} tabIndex={-1}>
        {unprompted && (
          <time className="quiet small" dateTime={unprompted}>
            {moment(unprompted)}
          </time>
        )}
        {turn.message &&
          (turn.message.erased ? <Erased message={turn.message} /> : <PersonsMessage message={turn.message} />)}
        {turn.remains.map((card) => (
          <Remains key={card.id} card={card} />
        ))}
        {tops.map((card) => (
          <Progress key={card.id} card={card} answered={isAnswered(card)} />
        ))}
        {turn.replies.map(({ key, message }) =>
          message.erased ? (
            !turn.message?.erased && <Erased key={key} message={message} />
          ) : (
            <ReplyView key={key} message={message} />
          ),
        )}
        {isElsewhere && <TakenOver id={turn.id} />}
        {tops.map((card) => (
          <Writing key={card.id} card={card} answered={isAnswered(card)} />
        ))}
      </div>
    );
  },
  (before, after) => isUnchanged(before.turn, after.turn),
);

function PersonsMessage({ message }: { message: Message }) {
  const files = message.attachments.map((file) => ({ ...file, href: downloadUrl(file) }));
  return (
    <div className="asked">
      <Said
        text={useWholeText(message)}
        files={files}
        pins={message.pins}
        store={message.store}
        at={message.created_at}
      />
      <DeleteMessage message={message} />
    </div>
  );
}

function Erased({ message: { id, role, created_at } }: { message: Message }) {
  return (
    <p className={`erased ${role} quiet small`} id={anchorOf(id)} tabIndex={-1}>
      {role === "user" ? "Deleted message" : "Deleted reply"} · <time dateTime={created_at}>{moment(created_at)}</time>
    </p>
  );
}

/** What an erased run changed in a store keeps its receipts and its undo. The run itself cannot go on. */
function Remains({ card }: { card: Card }) {
  const hasReceipts = Object.values(useRunOf(card)?.changes?.counts ?? {}).some(Boolean);
  return hasReceipts && <RunCard card={card} mayControl={false} />;
}

/** A chat reply needs a card only when something has stopped it. */
function Progress({ card, answered }: { card: Card; answered: boolean }) {
  const needsSomething = !answered || card.reason || card.question;
  const stuck = hasEnded(card) ? card.state === "failed" : !isWorking(card) && needsSomething;
  const asker = useCapabilityOf(card.id, isBrief(card) && Boolean(card.question));
  if (isBrief(card) && (!stuck || asker.isLoading)) return null;
  const forgets = asker.data?.capability === "memory.forget" && card.question;
  return (
    <div id={anchorOf(card.id)} tabIndex={-1}>
      {forgets ? (
        <Forgetting run={card.id} asked={forgets} />
      ) : foundMemoryOff(card) ? (
        <OffReply />
      ) : (
        <RunCard card={card} mayControl />
      )}
    </div>
  );
}

/** What an approval's change set comes to, and all that its approver should know first. */

import { Eye, Info, KeyRound, type LucideIcon, Mail, TriangleAlert, Undo2 } from "lucide-react";
import type { ReactNode } from "react";

import type { Approval, Schemas } from "../api/types";
import { fieldName } from "../changes/words";
import { counted, moment, number } from "../design/format";
import { useStore } from "../stores/queries";
import { useTickedCount } from "./ticks";

/** Digits are kept as the server gave them. */
export function amountOf({ amount, currency }: Schemas["Money"]): string {
  const digits = Math.min(amount.split(".")[1]?.length ?? 0, 6);
  const format = new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: digits });
  return `${format.format(amount as Intl.StringNumericLiteral)} ${currency}`.trim();
}

export function Stakes({ approval }: { approval: Approval }) {
  const { summary, starts_at, ends_at } = approval;
  const { rows, money, irreversible, recipients, publication, permissions } = summary;
  const store = useStore(approval.store);
  const ticked = useTickedCount(approval);
  const fields = Object.entries(summary.fields).filter(([field]) => field);
  const kinds = fields.map(([field, count]) => `${fieldName(field)}${fields.length > 1 ? ` (${number(count)})` : ""}`);
  const flags = Object.entries(summary.flags).map(([flag, count]) => `${flag} (${number(count)})`);
  return (
    <>
      <dl className="stakes">
        {store && (
          <Figure name="Store" value={store.name}>
            {summary.in_the_store &&
              (store.backend === "file" ? "In Atlas, with a file to import" : "In the live shop")}
          </Figure>
        )}
        {rows > 0 && (
          <Figure name="Changes" value={ticked === rows ? number(rows) : `${number(ticked)} of ${number(rows)}`}>
            {kinds.join(", ")}
          </Figure>
        )}
        {money && (
          <Figure
            name={rows > 1 ? `At stake in all ${number(rows)}` : "At stake"}
            value={amountOf(money)}
            dim={ticked < rows}
          >
            {money.meaning}
          </Figure>
        )}
        {(starts_at || ends_at) && <Figure name="Starts" value={starts_at ? moment(starts_at) : "On approval"} />}
        {ends_at && (
          <Figure name="Ends" value={moment(ends_at)}>
            {store?.backend === "file" ? "In Atlas, with a file to import" : "By itself, under this approval"}
          </Figure>
        )}
      </dl>
      <ul className="points" aria-label="To know">
        {recipients.length > 0 && <Point Icon={Mail} tone="high" text={`Sent to ${recipients.join(", ")}`} />}
        {publication && <Point Icon={Eye} tone="high" text={publication} />}
        {permissions && <Point Icon={KeyRound} tone="high" text={permissions} />}
        {flags.length > 0 && <Point Icon={TriangleAlert} tone="high" text={`Flagged: ${flags.join(" · ")}`} />}
        {irreversible > 0 && (
          <Point
            Icon={TriangleAlert}
            tone="critical"
            text={`${rows === 1 ? "This" : counted(irreversible, "change")} cannot be undone.`}
          />
        )}
        {summary.notes.map((note, at) => (
          <Point key={at} Icon={Info} tone="neutral" text={note} />
        ))}
        {rows > 0 && !irreversible && !summary.unseen && approval.state === "pending" && (
          <Point Icon={Undo2} tone="good" text="Nothing changes until this is approved, and it can be undone later." />
        )}
      </ul>
    </>
  );
}

function Figure({ name, value, dim, children }: { name: string; value: string; dim?: boolean; children?: ReactNode }) {
  return (
    <div>
      <dt className="quiet small">{name}</dt>
      <dd>
        <b className={dim ? "quiet" : undefined}>{value}</b>
        <span className="quiet small">{children}</span>
      </dd>
    </div>
  );
}

function Point({ Icon, tone, text }: { Icon: LucideIcon; tone: string; text: string }) {
  return (
    <li className={tone}>
      <Icon /> <span dir="auto">{text}</span>
    </li>
  );
}

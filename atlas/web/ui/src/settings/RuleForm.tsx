/** Adds or changes one rule. */

import { useState } from "react";

import { refresh } from "../api/cache";
import { api, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { Field, Form, TextField } from "../design/Form";
import { saveDraft } from "../releases/queries";
import { AsDraft } from "../releases/SettingsStages";
import { StoreSelect } from "../stores/StoreSelect";

type Rule = Required<Schemas["Rule"]>;
type Level = Rule["level"];

export const EVERY_CHANGE = "Everything that needs an approval";

const LEVELS: Record<Level, string> = {
  ask: "Always ask",
  auto: "Act without asking, within limits",
  off: "Switched off",
};

const GROUPS = { approval: "Changes that need an approval", switch: "Other actions, which can only be switched off" };

interface Props {
  rule?: Rule;
  /** It edits a draft, whose action and store are settled. */
  drafts?: boolean;
  capabilities: Schemas["Capability"][];
  close: () => void;
}

export function RuleForm({ rule, drafts, capabilities, close }: Props) {
  const [capability, setCapability] = useState(rule?.capability ?? "");
  const [wanted, setLevel] = useState(rule?.level ?? "ask");
  const chosen = capabilities.find(({ id }) => id === capability);
  const levels: Level[] = chosen?.rules === "switch" ? ["off"] : capability ? ["ask", "auto", "off"] : ["ask", "off"];
  const level = levels.includes(wanted) ? wanted : levels[0]!;
  const save = async (text: (name: string) => string, data: FormData) => {
    const body: Schemas["RuleRequest"] = {
      capability,
      store: drafts ? rule!.store : text("store") || null,
      level,
      ...(level === "auto" && {
        max_rows: Number(text("max_rows")),
        max_percent: text("max_percent") || null,
        max_amount: text("max_amount") || null,
      }),
      ...(level !== "off" && {
        approver_role: text("approver_role") as Rule["approver_role"],
        second_person: data.has("second_person"),
        expiry_hours: Number(text("expiry_hours")),
      }),
    };
    if (drafts || data.has("draft")) return saveDraft("rule", { settings: { ...rule, ...body } }).then(close);
    await reply(
      rule
        ? api.PATCH("/api/v1/rules/{id}/", { params: { path: { id: rule.id } }, body })
        : api.POST("/api/v1/rules/", { body }),
    );
    await Promise.all([refresh("rules"), refresh("releases")]);
    close();
  };
  return (
    <Form verb="Save" send={save}>
      <Field label="Action" hint={chosen?.description}>
        {(id) => (
          <select id={id} value={capability} disabled={drafts} onChange={({ target }) => setCapability(target.value)}>
            <option value="">{EVERY_CHANGE}</option>
            {capability && !chosen && <option>{capability}</option>}
            {Object.entries(GROUPS).map(([rules, label]) => (
              <optgroup key={rules} label={label}>
                {capabilities
                  .filter((each) => each.rules === rules)
                  .map((each) => (
                    <option key={each.id} value={each.id}>
                      {each.name}
                    </option>
                  ))}
              </optgroup>
            ))}
          </select>
        )}
      </Field>
      <Field label="Store">
        {(id) => (
          <StoreSelect id={id} name="store" none="All stores" disabled={drafts} defaultValue={rule?.store ?? ""} />
        )}
      </Field>
      <Field label="Autonomy" hint={capability ? undefined : "To let Atlas act without asking, name one action."}>
        {(id) => (
          <select id={id} value={level} onChange={({ target }) => setLevel(target.value as Level)}>
            {levels.map((each) => (
              <option key={each} value={each}>
                {LEVELS[each]}
              </option>
            ))}
          </select>
        )}
      </Field>
      {level === "auto" && <Limits rule={rule} />}
      {level !== "off" && <Approvers rule={rule} />}
      {!drafts && <AsDraft />}
    </Form>
  );
}

function Limits({ rule }: { rule?: Rule }) {
  const optional = { type: "number", min: 0, step: 0.01, required: false };
  return (
    <>
      <TextField
        label="Most changes at once"
        hint="Past any limit, or when a row is flagged, Atlas asks."
        name="max_rows"
        type="number"
        min={0}
        defaultValue={rule?.max_rows ?? 50}
      />
      <TextField
        label="Largest move of a number, in percent"
        hint="Blank for no limit."
        name="max_percent"
        defaultValue={rule ? (rule.max_percent ?? "") : 10}
        {...optional}
      />
      <TextField
        label="Most money at stake"
        hint="In the store’s currency. Blank for no limit."
        name="max_amount"
        defaultValue={rule?.max_amount ?? ""}
        {...optional}
      />
    </>
  );
}

function Approvers({ rule }: { rule?: Rule }) {
  return (
    <>
      <Field label="Who approves" hint="What destroys or spends always needs an owner.">
        {(id) => (
          <select id={id} name="approver_role" defaultValue={rule?.approver_role}>
            <option value="editor">An editor or owner</option>
            <option value="owner">An owner</option>
          </select>
        )}
      </Field>
      <label className="row small">
        <input type="checkbox" name="second_person" defaultChecked={rule?.second_person} />A second person: not the one
        who asked
      </label>
      <TextField
        label="Hours until a request expires"
        name="expiry_hours"
        type="number"
        min={1}
        max={90 * 24}
        defaultValue={rule?.expiry_hours ?? 7 * 24}
      />
    </>
  );
}

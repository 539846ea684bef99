/** An owner's rules: what may act without asking, what is off, and who approves the rest. */

import { useQuery } from "@tanstack/react-query";

import { useHasRole } from "../account/me";
import { refresh } from "../api/cache";
import { api, everything, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { Confirm } from "../design/Confirm";
import { counted, number } from "../design/format";
import type { Summary } from "../releases/queries";
import { useSettingsStages } from "../releases/SettingsStages";
import { useStores } from "../stores/queries";
import { EVERY_CHANGE, RuleForm } from "./RuleForm";
import { Opener, Row, Rows, Section } from "./Section";

type Rule = Required<Schemas["Rule"]>;

async function ruledCapabilities() {
  const found: Schemas["Capability"][] = [];
  for (let more = true; more;) {
    const query = { offset: found.length, page_size: 500 };
    const page = await reply(api.GET("/api/v1/capabilities/", { params: { query } }));
    found.push(...page.results);
    more = page.next !== null;
  }
  return found.filter(({ rules }) => rules !== "none").sort((a, b) => a.name.localeCompare(b.name));
}

async function remove(id: string) {
  await reply(api.DELETE("/api/v1/rules/{id}/", { params: { path: { id } } }));
  await Promise.all([refresh("rules"), refresh("releases")]);
}

export function Rules() {
  const owns = useHasRole("owner");
  const stores = useStores().data;
  const capabilities = useQuery({ queryKey: ["capabilities"], queryFn: ruledCapabilities }).data;
  const rules = useQuery({
    queryKey: ["rules"],
    queryFn: () => everything((query) => api.GET("/api/v1/rules/", { params: { query } })) as Promise<Rule[]>,
  });
  const nameOf = ({ capability, store }: Pick<Rule, "capability" | "store">) => {
    const what = capabilities?.find(({ id }) => id === capability)?.name ?? (capability || EVERY_CHANGE);
    return `${what} · ${store ? (stores?.find(({ id }) => id === store)?.name ?? "One store") : "All stores"}`;
  };
  const form = (close: () => void, rule?: Rule) => <RuleForm rule={rule} capabilities={capabilities!} close={close} />;
  const mayEdit = owns && capabilities && stores;
  const isOf = (release: Summary, rule: Rule) => release.key === rule.capability && release.store === rule.store;
  const stages = useSettingsStages<Rule>({
    kind: "rule",
    nameOf: ({ key, store }) => nameOf({ capability: key, store }),
    isListed: (release) => rules.data?.some((rule) => isOf(release, rule)) ?? true,
    describe,
    form: (rule, close) => <RuleForm drafts rule={rule} capabilities={capabilities ?? []} close={close} />,
  });
  return (
    <Section
      title="Rules"
      about="Without a rule, Atlas asks before every change to a store. Only the closest rule counts: one that names the action, and then one that names the store."
      action={mayEdit && <Opener label="Add rule">{form}</Opener>}
    >
      <Rows query={rules}>
        {(rule) => (
          <Row key={rule.id} name={nameOf(rule)} detail={describe(rule)}>
            {stages.button((each) => isOf(each, rule))}
            {mayEdit && (
              <>
                <Opener label="Edit" title={`Edit ${nameOf(rule)}`}>
                  {(close) => form(close, rule)}
                </Opener>
                <Confirm
                  verb="Delete"
                  what={nameOf(rule)}
                  consequence="The next closest rule then applies. If there is none, Atlas asks before each change."
                  act={() => remove(rule.id)}
                />
              </>
            )}
          </Row>
        )}
      </Rows>
      {stages.rest}
    </Section>
  );
}

function describe(rule: Rule): string {
  if (rule.level === "off") return "Switched off";
  const limits = [
    counted(rule.max_rows, "change"),
    rule.max_percent !== null && `a move of ${number(Number(rule.max_percent))}%`,
    rule.max_amount !== null && `${number(Number(rule.max_amount))} at stake`,
  ];
  const hours = rule.expiry_hours;
  return [
    rule.level === "auto" ? `Acts without asking up to ${limits.filter(Boolean).join(", ")}` : "Always asks",
    `${rule.approver_role === "owner" ? "An owner" : "An editor or owner"} approves`,
    rule.second_person && "Not the person who asked",
    `Expires after ${hours % 24 ? counted(hours, "hour") : counted(hours / 24, "day")}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

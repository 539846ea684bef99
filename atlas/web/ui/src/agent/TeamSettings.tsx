/** Lists, edits, adds and resets the workspace's specialists. */

import { useHasRole } from "../account/me";
import { refresh } from "../api/cache";
import { api, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { Confirm } from "../design/Confirm";
import { Field, Form, TextField } from "../design/Form";
import { capitalised } from "../design/format";
import { saveDraft, type Summary } from "../releases/queries";
import { AsDraft, useSettingsStages } from "../releases/SettingsStages";
import { Opener, Row, Rows, Section } from "../settings/Section";
import { useModel, useTeam } from "./queries";

type Specialist = Schemas["Specialist"];

export function TeamSettings() {
  const owns = useHasRole("owner");
  const lacksModel = useModel().data?.model === null;
  const team = useTeam();
  const isOf = (release: Summary, { name }: Specialist) => release.key === name.toLowerCase();
  const stages = useSettingsStages<Specialist>({
    kind: "specialist",
    nameOf: ({ name }) => name,
    isListed: (release) => team.data?.some((each) => isOf(release, each)) ?? true,
    describe: (each) => [capitalised(each.field), rightsOf(each), each.instructions].filter(Boolean).join(" · "),
    form: (specialist, close) => <SpecialistForm drafts specialist={specialist} close={close} />,
  });
  return (
    <Section
      title="Team"
      about={`Atlas hands parts of a mission to these specialists. Begin a message with @ to ask one yourself.${lacksModel ? " They need a model, and none is in force." : ""}`}
      action={owns && <Opener label="Add specialist">{(close) => <SpecialistForm close={close} />}</Opener>}
    >
      <Rows query={team}>
        {(each) => (
          <Row key={each.name} name={`${each.name} · ${capitalised(each.field)}`} detail={rightsOf(each)}>
            {each.edited && <span className="badge neutral">{each.built_in ? "Edited" : "Added"}</span>}
            {stages.button((release) => isOf(release, each))}
            {owns && (
              <Opener label="Edit" title={`Edit ${each.name}`}>
                {(close) => <SpecialistForm specialist={each} close={close} />}
              </Opener>
            )}
            {owns && each.edited && (
              <Confirm
                verb={each.built_in ? "Reset" : "Remove"}
                what={each.name}
                consequence={
                  each.built_in
                    ? "The built-in field, instructions and capabilities come back."
                    : "A mission that they are working on can then only read."
                }
                act={() => remove(each)}
              />
            )}
          </Row>
        )}
      </Rows>
      {stages.rest}
    </Section>
  );
}

const rightsOf = ({ capabilities }: Specialist) =>
  capabilities?.length ? `May change things with ${capabilities.join(", ")}` : "Only reads";

async function remove({ name }: Specialist) {
  await reply(api.DELETE("/api/v1/team/{name}/", { params: { path: { name } } }));
  await Promise.all([refresh("team"), refresh("releases")]);
}

function SpecialistForm({
  specialist,
  drafts,
  close,
}: {
  specialist?: Specialist;
  drafts?: boolean;
  close: () => void;
}) {
  const team = useTeam().data ?? [];
  const save = async (text: (name: string) => string, data: FormData) => {
    const name = specialist?.name ?? text("name").trim();
    // The server would replace them.
    const namesake = !specialist && team.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (namesake) throw new Error(`The team already has ${namesake.name}. Edit them, or choose another name.`);
    const capabilities = text("capabilities").match(/[^\s,]+/g) ?? [];
    const body = { name, field: text("field"), instructions: text("instructions"), capabilities };
    if (drafts || data.has("draft")) return saveDraft("specialist", { settings: body }).then(close);
    await reply(api.POST("/api/v1/team/", { body }));
    await Promise.all([refresh("team"), refresh("releases")]);
    close();
  };
  return (
    <Form verb="Save" send={save}>
      {!specialist && <TextField label="Name" name="name" hint="One word, to follow @." maxLength={30} />}
      <TextField label="Field" name="field" hint="Such as wholesale." maxLength={60} defaultValue={specialist?.field} />
      <Field label="Instructions">
        {(id) => (
          <textarea id={id} name="instructions" rows={5} maxLength={4000} defaultValue={specialist?.instructions} />
        )}
      </Field>
      <Field
        label="May change things with"
        hint="One capability on each line, such as catalog.edit or catalog.*. With none, they only read. Approvals apply as usual."
      >
        {(id) => <textarea id={id} name="capabilities" rows={4} defaultValue={specialist?.capabilities?.join("\n")} />}
      </Field>
      {!drafts && <AsDraft />}
    </Form>
  );
}

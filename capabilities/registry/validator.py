"""Finds what is wrong between the domains' manifests and the declared capabilities."""

from collections.abc import Iterator

from capabilities.connections.provider import providers
from capabilities.contract import Capability
from capabilities.registry.domains import Domain, domains, listing_of
from capabilities.registry.forms import form_of
from capabilities.registry.installed import installed

MAX_GUIDANCE = 1200  # Characters: three packs must leave room in a prompt.


def faults() -> Iterator[str]:
    for domain in domains().values():
        yield from (f"The domain “{domain.manifest.id}” {fault}" for fault in _of_domain(domain))
    for capability in installed().values():
        yield from (f"“{capability.id}” {fault}" for fault in _of_capability(capability))


def _of_domain(domain: Domain) -> Iterator[str]:
    owned = {each.id for each in installed().values() if each.domain == domain.manifest.id}
    if not owned:
        yield "owns no capability. Delete it."
    for stranger in sorted(domain.manifest.capabilities.keys() - owned):
        yield f"lists “{stranger}”, which it does not own."
    if not 0 < len(domain.guidance) <= MAX_GUIDANCE:
        yield f"needs a guidance.md of 1 to {MAX_GUIDANCE:,} characters, and has {len(domain.guidance):,}."


def _of_capability(capability: Capability) -> Iterator[str]:
    listing = listing_of(capability)
    if capability.domain not in domains():
        yield f"names the domain “{capability.domain}”, which has no manifest. There are: {', '.join(domains())}."
    if capability.connection and capability.connection not in providers():
        yield f"needs a connection to “{capability.connection}”, which is no provider."
    if listing.by_example and not capability.trigger:
        yield "is listed `by_example`, and has no trigger to give one."
    for missing in sorted(set(listing.beside) - installed().keys()):
        yield f"is listed `beside` “{missing}”, which is no capability."
    if listing.ask:
        schema = capability.input.model_json_schema()
        try:
            form_of(schema, listing.ask)
        except LookupError as error:
            yield f"is to be asked for {error}, which is no plain field of its input."
        for name in sorted(set(schema.get("required", [])) - {path.partition(".")[0] for path in listing.ask}):
            yield f"requires “{name}”, which its `ask` leaves out."

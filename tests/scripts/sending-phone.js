// For test_two_outboxes.py. Each line that it reads fills the outbox, or answers the entry that it last sent.
// It prints the next entry to send, and those that were turned back.
import { createInterface } from "node:readline";
import { fieldsOf, outbox } from "../../static/table/outbox.js";

for await (const line of createInterface({ input: process.stdin })) {
  const { entries, refused } = JSON.parse(line);
  const [sent] = outbox.waiting();
  if (entries) {
    outbox.all().forEach(outbox.drop);
    entries.forEach(outbox.put);
  } else if (refused) outbox.turnBack(sent, refused);
  else outbox.drop(sent);
  const [next] = outbox.waiting().map(fieldsOf);
  console.log(JSON.stringify({ next: next ?? null, left: outbox.all() }));
}

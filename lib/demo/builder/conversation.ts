import { isPresent } from "@/lib/base/collections";
import { asJsonObject, type JsonObject, parseJsonObject } from "@/lib/base/json";
import type { SimulatedKernel } from "./kernel";

export type Channel = "feishu" | "slack" | "telegram" | "cli" | "scheduler" | "webhook";

export interface ChatOptions {
  channel?: Channel;
  /** An arbitrary name for the chat, such as "shop team". The chat's id is derived from this name. */
  chat?: string;
  /** The sender's name. Setting it makes the chat a group, where Hermit has one conversation for each sender. */
  sender?: string;
  /** For a scheduled task, the id of its job. For a webhook's task, the name of the route. */
  source?: string;
}

export interface SimulatedChatMessage {
  id: string;
  text: string;
  /** The text as Hermit hands it to the model. */
  prompt: string;
}

export const feishuChatId = (kernel: SimulatedKernel, chat: string): string => kernel.ids.named("oc", chat, 32);

export class ConversationWriter {
  readonly id: string;
  private readonly chatId: string;
  private readonly senderId: string;

  constructor(
    private readonly kernel: SimulatedKernel,
    readonly channel: Channel,
    private readonly options: ChatOptions,
  ) {
    const { chat = "operations", sender, source } = options;
    const digits = (name: string): string => kernel.ids.named("", name, 8).slice(1);
    this.chatId = feishuChatId(kernel, chat);
    const ofRun = (prefix: string): string =>
      [prefix, source, kernel.ids.next("", 8).slice(1)].filter(isPresent).join("-");
    this.senderId = kernel.ids.named("ou", sender ?? chat, 32);
    this.id = {
      feishu: sender ? `${this.chatId}:${this.senderId}` : this.chatId,
      slack: `slack:D${digits(chat).toUpperCase()}`,
      telegram: `tg:${Number.parseInt(digits(chat), 16)}`,
      cli: "cli-oneshot",
      scheduler: ofRun("schedule"),
      webhook: channel === "webhook" ? ofRun("webhook") : "",
    }[channel];
  }

  message(text: string): SimulatedChatMessage {
    const id = this.kernel.ids.next("om", 32);
    const tags = `<feishu_msg_id>${id}</feishu_msg_id>\n<feishu_chat_id>${this.chatId}</feishu_chat_id>\n`;
    return { id, text, prompt: this.channel === "feishu" ? tags + text : text };
  }

  /** Returns the line that Hermit's Feishu adapter logs when it receives this message. */
  logLine({ id, text }: SimulatedChatMessage): string {
    const chat = `chat=${this.chatId} chat_type=${this.options.sender ? "group" : "p2p"}`;
    const start = [...text.slice(0, 160)].slice(0, 80).join("");
    return `Received msg_id=${id} ${chat} message_type=text sender=${this.senderId} text=${start} images=0`;
  }

  private row(): JsonObject {
    const { ledger, clock } = this.kernel;
    const found = ledger.statement("SELECT * FROM conversations WHERE conversation_id = ?").get(this.id);
    if (found) return asJsonObject(found);
    const totals = ["input", "output", "cache_read", "cache_creation"].map((kind) => [`total_${kind}_tokens`, 0]);
    const row = { ...Object.fromEntries(totals), source_channel: this.channel, status: "open", metadata_json: "{}" };
    ledger.insert("conversations", { ...row, conversation_id: this.id, created_at: clock.seconds });
    return row;
  }

  private change(changes: (row: JsonObject) => JsonObject): void {
    const { ledger, clock } = this.kernel;
    ledger.update("conversations", this.id, { ...changes(this.row()), updated_at: clock.seconds });
  }

  /** Records an incoming chat message. `bind` creates or finds the task that handles it, and returns the task's id. */
  admit(message: SimulatedChatMessage, resolution: "start_new_root" | "append_note", bind: () => string): void {
    const { kernel } = this;
    const id = kernel.ids.next("ingress");
    const entity: [string, string] = ["ingress", id];
    const at = kernel.clock.seconds;
    const routed = kernel.generation >= 5 && this.channel !== "scheduler" && this.channel !== "webhook";
    const said = {
      conversation_id: this.id,
      source_channel: this.channel,
      raw_text: message.text,
      normalized_text: message.text,
    };
    if (routed) kernel.event({ task_id: null, step_id: null }, "ingress.received", entity, said, "user");
    const taskId = bind();
    this.change(() => ({ last_task_id: taskId }));
    if (!routed) return;
    const bound = { conversation_id: this.id, status: "bound", resolution, chosen_task_id: taskId };
    const own = { ingress_id: id, prompt_ref: message.prompt, created_at: at, updated_at: at };
    kernel.ledger.insert("ingresses", { ...said, ...bound, ...own, ...kernel.principal("actor", "user") });
    kernel.event({ task_id: taskId, step_id: null }, "ingress.bound", entity, bound);
  }

  /**
   * Merges `changes` into the task's entry in `feishu_task_topics`, the conversation metadata in which Hermit's Feishu
   * adapter tracks each task. Passing null removes the entry.
   */
  noteTopic(taskId: string, changes: JsonObject | null): void {
    if (this.channel !== "feishu" || this.kernel.generation < 7) return;
    this.change((row) => {
      const { [taskId]: topic, ...others } = asJsonObject(
        parseJsonObject(String(row.metadata_json)).feishu_task_topics,
      );
      const own = changes && { [taskId]: { chat_id: this.chatId, ...asJsonObject(topic), ...changes } };
      return { metadata: { feishu_task_topics: { ...others, ...own } } };
    });
  }

  /**
   * Adds the model tokens for one request and its answer to the conversation's totals. In a schema 0 ledger, also
   * stores the text of both messages.
   */
  recordExchange(request: string, answer: string, modelCalls: number): void {
    const { ledger, clock } = this.kernel;
    this.change((row) => ({
      total_input_tokens: Number(row.total_input_tokens) + modelCalls * (4200 + request.length),
      total_output_tokens: Number(row.total_output_tokens) + modelCalls * 45 + answer.length,
      total_cache_read_tokens: Number(row.total_cache_read_tokens) + (modelCalls - 1) * 3800,
    }));
    const turn = { user: request, assistant: [{ type: "text", text: answer }] };
    for (const [role, content] of Object.entries(turn)) {
      ledger.insert("conversation_messages", { conversation_id: this.id, role, content, created_at: clock.seconds });
    }
  }
}

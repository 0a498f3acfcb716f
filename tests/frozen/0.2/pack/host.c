/* A game written against the headers of release 0.2. Never edit it to make it build or pass.
 *
 *     host PACK ASSET[@LANGUAGE] [save|restore STEP PLAYER DIRECTOR STORE]
 *
 * A step takes one event, or else shows a frame and adds half a second. Each line of the log begins
 * with its step. The host keeps no state of its own, so a play that is restored from the three
 * snapshots logs the rest of what a whole one does. */
#include <cine/director.h>
#include <cine/story.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct file {
  char bytes[1 << 16];
  size_t size;
} file;

static const cine_time frame_time = CINE_SECOND / 2;
static const cine_asset* asset;
static cine_player* player;
static cine_director* director;
static cine_store* store;
static int step;

static void require(cine_status status) {
  if (status == CINE_OK) return;
  fprintf(stderr, "step %d: status %d\n", step, (int)status);
  exit(1);
}

static void read_file(const char* path, file* into) {
  FILE* stream = fopen(path, "rb");
  if (stream == NULL) exit(2);
  into->size = fread(into->bytes, 1, sizeof into->bytes, stream);
  fclose(stream);
}

static void write_file(const char* path, const file* from) {
  FILE* stream = fopen(path, "wb");
  if (stream == NULL || fwrite(from->bytes, 1, from->size, stream) != from->size) exit(2);
  fclose(stream);
}

static void begin(const char* what) {
  printf("\n%d %s", step, what);
}

static void log_text(const char* text) {
  printf(" %s", text == NULL ? "-" : text);
}

static void log_value(const cine_value* value) {
  if (value->kind == CINE_VALUE_TEXT)
    printf(" '%s'", value->text);
  else
    printf(" %s %.3f", value->kind == CINE_VALUE_BOOL ? "bool" : "number", value->number);
}

static void log_values(cine_values values) {
  cine_value value = {.size = sizeof value};
  for (uint32_t index = 0; index < values.count; ++index) {
    require(cine_asset_value(cine_player_current_asset(player), values, index, &value));
    if (value.name != NULL) log_text(value.name);
    log_value(&value);
  }
}

static void log_id(const cine_asset* of) {
  cine_asset_info info = {.size = sizeof info};
  require(cine_asset_describe(of, &info));
  log_text(info.id);
}

static void log_asset(const char* name) {
  cine_entry_info entry = {.size = sizeof entry};
  cine_need needs[32];
  uint32_t count = 0;
  printf("0 asset %s", name);
  for (uint32_t index = 0; cine_asset_translation(asset, index) != NULL; ++index)
    log_text(cine_asset_language(cine_asset_translation(asset, index)));
  for (uint32_t index = 0; cine_asset_callee(asset, index) != NULL; ++index)
    log_id(cine_asset_callee(asset, index));
  for (uint32_t index = 0; cine_asset_describe_entry(asset, index, &entry) == CINE_OK; ++index) {
    begin("entry");
    printf(" %s %.3f", entry.name, cine_to_seconds(entry.shortest));
  }
  require(cine_asset_needs(asset, needs, 32, &count));
  begin("needs");
  for (uint32_t index = 0; index < count; ++index)
    printf(" %d %s", (int)needs[index].kind, needs[index].name);
}

static void log_marked_text(cine_text_id id) {
  cine_text_info info = {.size = sizeof info};
  cine_span span = {.size = sizeof span};
  cine_insert insert = {.size = sizeof insert};
  require(cine_player_text(player, id, &info));
  printf(" \"%s\"", info.text);
  log_values(info.tags);
  for (uint32_t index = 0; index < info.spans; ++index) {
    require(cine_player_span(player, id, index, &span));
    printf(" span %s %u+%u %u+%u", span.name, span.start, span.length, span.start_byte,
           span.size_bytes);
    log_values(span.properties);
  }
  for (uint32_t index = 0; index < info.inserts; ++index) {
    require(cine_player_insert(player, id, index, &insert));
    printf(" %s %u+%u", insert.is_engine_tag ? "tag" : "value", insert.start_byte,
           insert.size_bytes);
  }
}

static void log_options(uint32_t count) {
  cine_option option = {.size = sizeof option};
  for (uint32_t index = 0; index < count; ++index) {
    require(cine_player_option(player, index, &option));
    if (option.offered) log_marked_text((cine_text_id)index);
  }
}

/* Returns false for a kind of event that this game passes over. */
static bool log_event(const cine_event* event) {
  char word[CINE_MAX_COMMAND + 1];
  switch (event->kind) {
    case CINE_EVENT_LINE:
      begin("line");
      log_text(event->as.line.name);
      log_text(event->as.line.audio);
      log_marked_text(CINE_TEXT_MAIN);
      break;
    case CINE_EVENT_SAY:
      begin("say");
      log_text(event->as.line.text);
      break;
    case CINE_EVENT_CHOICE:
      begin("choice");
      log_options(event->as.choice.options);
      break;
    case CINE_EVENT_EMPTY_CHOICE: begin("empty-choice"); break;
    case CINE_EVENT_SET:
      begin("set");
      log_text(event->as.variable.name);
      log_value(&(cine_value){.kind = event->as.variable.kind,
                              .number = event->as.variable.number,
                              .text = event->as.variable.text});
      break;
    case CINE_EVENT_FLAG:
      begin("flag");
      printf(" %s %d %d", event->as.flag.name, (int)event->as.flag.value, event->as.flag.computed);
      break;
    case CINE_EVENT_FUNCTION:
      begin("function");
      log_text(event->as.function.name);
      break;
    case CINE_EVENT_COMMAND:
      begin(event->token == 0 ? "command" : "held-command");
      for (uint32_t index = 0;
           cine_command_word(event->as.command.text, index, word, sizeof word) == CINE_OK; ++index)
        printf(" '%s'", word);
      break;
    case CINE_EVENT_AWAIT:
      begin("await");
      log_values(event->as.awaited.sets);
      break;
    case CINE_EVENT_CALL:
      begin("call");
      log_id(event->as.call.asset);
      log_text(event->as.call.entry);
      break;
    case CINE_EVENT_RETURN: begin("return"); break;
    case CINE_EVENT_CAMERA:
      begin("camera");
      printf(" %d %d", (int)event->as.camera.op, event->as.camera.level);
      break;
    case CINE_EVENT_END:
      begin("end");
      printf(" %d", (int)event->as.end.reason);
      break;
    default: return false;
  }
  printf(" at %.3f", cine_to_seconds(event->time));
  return true;
}

static void log_camera(const char* whose, const cine_camera* camera) {
  const cine_vec3 at = camera->position;
  const cine_quat turn = camera->rotation;
  /* A quaternion and its negative are one rotation. */
  const double sign = turn.w < 0 ? -1 : 1;
  begin(whose);
  printf(" %.3f %.3f %.3f %.3f %.3f %.3f %.3f", at.x, at.y, at.z, sign * turn.x, sign * turn.y,
         sign * turn.z, camera->fov);
}

static void log_store(void) {
  cine_variable_info info = {.size = sizeof info};
  cine_value value = {.size = sizeof value};
  static const char* const names[] = {"met",  "coins", "load",  "mood",
                                      "hero", "roll",  "purse", "drink"};
  begin("store");
  printf(" seed=%llu", (unsigned long long)cine_store_seed(store));
  for (size_t index = 0; index < sizeof names / sizeof *names; ++index) {
    require(cine_store_get(store, names[index], &value));
    log_value(&value);
  }
  for (uint32_t index = 0; cine_store_variable(store, index, &info) == CINE_OK; ++index)
    if (strcmp(info.name, "coins") == 0)
      printf(" coins %d %d %.0f %.0f", (int)info.type, (int)info.owner, info.min, info.max);
}

/* A function is answered in the step after its event, so that a snapshot can come between. */
static void answer_function(void) {
  cine_event event = {.size = sizeof event};
  cine_value value = {.size = sizeof value};
  if (cine_player_function(player, &event) != CINE_OK) return;
  begin("asked");
  for (uint32_t index = 0; index < event.as.function.arguments; ++index) {
    require(cine_player_argument(player, index, &value));
    log_value(&value);
  }
  const bool refuses = strcmp(event.as.function.name, "knows") == 0;
  value = (cine_value){
      .size = sizeof value, .kind = event.as.function.gives, .number = !refuses, .text = "Aldby"};
  require(cine_player_give(player, &value));
}

/* It presses, takes the second option or else the first, and answers every await. */
static void answer_player(void) {
  cine_event task = {.size = sizeof task};
  const cine_value name = {.size = sizeof name, .kind = CINE_VALUE_TEXT, .text = "Wren"};
  const cine_value winnings = {.size = sizeof winnings, .kind = CINE_VALUE_NUMBER, .number = 30};
  const cine_state state = cine_player_state(player);
  if (state == CINE_STATE_AWAITING_PRESS) require(cine_player_press(player));
  if (state == CINE_STATE_AWAITING_CHOICE && cine_player_choose(player, 1) != CINE_OK)
    require(cine_player_choose(player, 0));
  if (!cine_player_task(player, 0, &task) || task.kind != CINE_EVENT_AWAIT) return;
  if (cine_player_answer_value(player, task.token, "hero", &name) != CINE_OK)
    require(cine_player_answer_value(player, task.token, "purse", &winnings));
  require(cine_player_finish(player, task.token));
}

static void play_step(void) {
  cine_event event = {.size = sizeof event};
  cine_frame frame = {.size = sizeof frame};
  cine_output output = {.size = sizeof output};
  answer_function();
  while (cine_player_next(player, &event)) {
    cine_director_follow(director, &event);
    if (log_event(&event)) return;
  }
  require(cine_player_frame(player, &frame));
  require(cine_director_advance(director, frame_time));
  if (frame.has_camera)
    log_camera("shot", &frame.camera);
  else if (cine_director_output(director, &output))
    log_camera("view", &output.camera);
  answer_player();
  if (cine_player_state(player) != CINE_STATE_DONE)
    require(cine_player_advance(player, frame_time));
}

static void save(char** paths) {
  static file saved;
  require(cine_player_save(player, saved.bytes, sizeof saved.bytes, &saved.size));
  write_file(paths[0], &saved);
  require(cine_director_save(director, saved.bytes, sizeof saved.bytes, &saved.size));
  write_file(paths[1], &saved);
  require(cine_store_save(store, saved.bytes, sizeof saved.bytes, &saved.size));
  write_file(paths[2], &saved);
}

static void restore(char** paths) {
  static file saved;
  cine_restored restored = {.size = sizeof restored};
  uint32_t dropped = 0;
  read_file(paths[2], &saved);
  require(cine_store_restore(store, saved.bytes, saved.size, NULL, 0, &dropped));
  if (dropped != 0) begin("the store has dropped a value");
  read_file(paths[0], &saved);
  require(cine_player_restore(player, saved.bytes, saved.size, &restored));
  if (!restored.exact) begin("the player is not exact");
  read_file(paths[1], &saved);
  require(cine_director_restore(director, saved.bytes, saved.size, &asset, 1, &restored));
  if (!restored.exact) begin("the director is not exact");
}

static void create(const char* path, const char* name) {
  static file baked;
  static char players_memory[1 << 20];
  static char directors_memory[1 << 20];
  static char stores_memory[1 << 16];
  static const cine_presence ida = {.id = "Ida", .stance = {{-1, 0, 1}, {0, 0, 0, 1}}};
  static const cine_cast cast = {&ida, 1};
  const cine_world world = {.size = sizeof world, .cast = &cast};
  const cine_pack* pack = NULL;
  char id[64] = "";
  char language[16] = "";
  sscanf(name, "%63[^@]@%15s", id, language);
  read_file(path, &baked);
  require(cine_pack_open(baked.bytes, baked.size, &pack));
  asset = cine_pack_find(pack, id);
  require(cine_store_create(stores_memory, sizeof stores_memory, &store));
  require(cine_store_add(store, pack));
  require(cine_store_reset(store, 7));
  require(cine_player_create(players_memory, sizeof players_memory, asset, &world, &player));
  require(cine_player_use_store(player, store));
  require(cine_director_create(directors_memory, sizeof directors_memory,
                               cine_pack_find(pack, "rig"), 2, &world, &director));
  if (language[0] == '\0') return;
  require(cine_player_set_language(player, language));
  asset = cine_asset_in_language(asset, language);
}

int main(int count, char** words) {
  if (count != 3 && count != 8) return 2;
  const int snapshot_step = count == 8 ? (int)strtol(words[4], NULL, 10) : -1;
  const bool restores = count == 8 && strcmp(words[3], "restore") == 0;
  create(words[1], words[2]);
  if (restores) {
    step = snapshot_step;
    restore(words + 5);
  } else {
    /* Most plays leave this alone, so only the store's own snapshot can bring it back. */
    const cine_value load = {.size = sizeof load, .kind = CINE_VALUE_NUMBER, .number = 0.25};
    require(cine_store_set(store, "load", &load));
    log_asset(words[2]);
    require(cine_player_start(player, NULL));
  }
  for (; cine_player_state(player) != CINE_STATE_DONE && step < 200; ++step) {
    if (!restores && step == snapshot_step) save(words + 5);
    play_step();
  }
  log_store();
  printf("\n");
  return 0;
}

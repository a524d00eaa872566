#include "app/player/commands.h"

struct waiting {
    struct command command;
    unsigned version;
};

static void complete(GSList **list, const char *failure)
{
    GSList *commands = g_steal_pointer(list);
    for (GSList *link = commands; link; link = link->next) {
        const struct waiting *waiting = link->data;
        waiting->command.done(failure, waiting->command.data);
    }
    g_slist_free_full(commands, g_free);
}

void commands_add(struct commands *commands, const struct command *command, unsigned version)
{
    bool is_jump = command->kind != COMMAND_SETTLE && command->kind != COMMAND_SET;
    if (is_jump && (command->kind != commands->jump || g_strcmp0(command->card, commands->card))) {
        commands_end_jump(commands, "another command overtook this one");
        commands->jump = command->kind;
        commands->card = g_strdup(command->card);
    }
    GSList **list = is_jump                        ? &commands->jumping
                    : command->kind == COMMAND_SET ? &commands->setting
                                                   : &commands->settling;
    const struct waiting waiting = {*command, version};
    if (command->done)
        *list = g_slist_append(*list, g_memdup2(&waiting, sizeof waiting));
}

void commands_show_values(struct commands *commands, unsigned version)
{
    while (commands->setting &&
           (int)(version - ((struct waiting *)commands->setting->data)->version) >= 0) {
        GSList *first = commands->setting;
        commands->setting = g_slist_remove_link(first, first);
        complete(&first, NULL);
    }
}

void commands_end_jump(struct commands *commands, const char *failure)
{
    commands->jump = COMMAND_SETTLE;
    commands->tried = false;
    g_clear_pointer(&commands->card, g_free);
    if (failure)
        complete(&commands->jumping, failure);
    else
        commands->settling =
            g_slist_concat(commands->settling, g_steal_pointer(&commands->jumping));
}

void commands_settle(struct commands *commands)
{
    complete(&commands->settling, NULL);
}

void commands_fail_all(struct commands *commands, const char *failure)
{
    commands_end_jump(commands, failure);
    complete(&commands->settling, failure);
    complete(&commands->setting, failure);
}

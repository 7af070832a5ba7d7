# Completion of linfit's commands and options. With linfit on the PATH, source this file from
# ~/.bashrc or ~/.zshrc.
eval "$(linfit --completion)"

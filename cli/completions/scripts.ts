// Each script only passes the words typed so far to `dowser complete`, so it never goes out of date.
// With no answer, the shell completes a file's name.
import { print } from '../terminal/output.ts';

const SCRIPTS: Record<string, string> = {
  bash: `_dowser() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do
    COMPREPLY+=("$(printf %q "$word")")
  done < <(dowser complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _dowser dowser
`,
  zsh: `#compdef dowser
_dowser() {
  local -a found
  found=(\${(f)"$(dowser complete -- "\${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _dowser ]]; then _dowser; else compdef _dowser dowser; fi
`,
  fish: `function __dowser_complete
  set -l current (commandline -ct)
  set -l before (commandline -opc)
  set -e before[1]
  set -l found (dowser complete -- $before "$current" 2>/dev/null)
  if set -q found[1]
    printf '%s\\n' $found
  else
    __fish_complete_path "$current"
  end
end
complete -c dowser -f -a '(__dowser_complete)'
`,
  powershell: `Register-ArgumentCompleter -Native -CommandName dowser -ScriptBlock {
  param($current, $command, $cursor)
  $words = @($command.CommandElements | Select-Object -Skip 1 |
    Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
  dowser complete '--' @words $(if ($current) { $current } else { ' ' }) 2>$null | ForEach-Object {
    if ($_ -match '^[\\w-]+$') { $_ } else { "'" + ($_ -replace "['\`u{2018}-\`u{201b}]", '$0$0') + "'" }
  }
}
`,
};

export function printScript(shell: string): Promise<void> {
  return print(SCRIPTS[shell]);
}

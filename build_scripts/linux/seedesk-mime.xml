<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-seedesk">
    <comment>Seedesk project</comment>
    <icon name="seedesk"/>
    <glob pattern="*.seedesk"/>
  </mime-type>
</mime-info>

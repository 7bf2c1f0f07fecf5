<!-- The protocols of the stack, under their usual numbers. With its own list JGroups would load all that it has. -->
<protocols>
  <class id="9" name="org.jgroups.protocols.TCPPING"/>
  <class id="12" name="org.jgroups.protocols.pbcast.GMS"/>
  <class id="13" name="org.jgroups.protocols.pbcast.STABLE"/>
  <class id="17" name="org.jgroups.protocols.TCP"/>
  <class id="41" name="org.jgroups.protocols.pbcast.NAKACK2"/>
  <class id="48" name="org.jgroups.protocols.UNICAST3"/>
  <class id="57" name="org.jgroups.protocols.TP"/>
</protocols>
